package dev.lifeguard.reports.jmc.desktop;

import dev.lifeguard.reports.jmc.PoolRule;
import dev.lifeguard.reports.jmc.pages.PluginPage;
import java.util.Objects;
import org.eclipse.core.runtime.IExecutableExtensionFactory;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.swt.widgets.Display;
import org.openjdk.jmc.common.IState;
import org.openjdk.jmc.common.IWritableState;

/**
 * Stands for Mission Control's {@code IDataPageFactory}. A page's saved state is only its name, so
 * no recording can damage it, and a new version of the plug-in shows at once.
 */
public final class PageFactory implements IExecutableExtensionFactory {
  /** As in plugin.xml. */
  static final String ID = "dev.lifeguard.page";

  private static final String PAGE = "page";

  @Override
  public Object create() {
    Display.getDefault().asyncExec(OutdatedPages::remove);
    return Proxies.implement("IDataPageFactory", this);
  }

  public String getName(IState state) {
    return pageOf(state).title;
  }

  public String getDescription(IState state) {
    return pageOf(state).description;
  }

  public String[] getTopics(IState state) {
    return pageOf(state) == PluginPage.OVERVIEW ? new String[] {PoolRule.TOPIC} : new String[0];
  }

  public ImageDescriptor getImageDescriptor(IState state) {
    return icon();
  }

  public void resetToDefault(IState current, IWritableState fresh) {
    save(pageOf(current), fresh);
  }

  public Object createPage(Object definition, Object recording, Object editor) {
    IState state = (IState) Proxies.call("IPageDefinition", definition, "getState");
    return Proxies.implement(
        "IDisplayablePage", new RecordingPage(pageOf(Objects.requireNonNull(state)), recording));
  }

  static ImageDescriptor icon() {
    return ImageDescriptor.createFromURL(PageFactory.class.getResource("/icons/lifeguard.png"));
  }

  static void save(PluginPage page, IWritableState state) {
    state.putString(PAGE, page.name());
  }

  private static PluginPage pageOf(IState state) {
    return PluginPage.valueOf(state.getAttribute(PAGE));
  }
}
