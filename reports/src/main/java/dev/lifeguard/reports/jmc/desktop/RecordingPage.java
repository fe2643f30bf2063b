package dev.lifeguard.reports.jmc.desktop;

import dev.lifeguard.reports.jmc.Reports;
import dev.lifeguard.reports.jmc.pages.PageContent;
import dev.lifeguard.reports.jmc.pages.PluginPage;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.openjdk.jmc.common.IState;
import org.openjdk.jmc.common.IWritableState;
import org.openjdk.jmc.common.item.IItemCollection;

/** One page of one recording. Stands for {@code IDisplayablePage} and {@code IPageUI}. */
final class RecordingPage {
  private final PluginPage page;

  /** Mission Control's {@code StreamModel}. */
  private final Object recording;

  RecordingPage(PluginPage page, Object recording) {
    this.page = page;
    this.recording = recording;
  }

  public String getName() {
    return page.title;
  }

  public String getDescription() {
    return page.description;
  }

  public ImageDescriptor getImageDescriptor() {
    return PageFactory.icon();
  }

  public Object display(Composite parent, Object toolkit, Object editor, IState state) {
    IItemCollection items =
        (IItemCollection)
            Objects.requireNonNull(Proxies.call("StreamModel", recording, "getItems"));
    PageView view =
        new PageView(
            parent,
            page.title,
            events -> Proxies.call("IPageContainer", editor, "showSelection", items.apply(events)));
    Display display = parent.getDisplay();
    // Reading a large recording takes seconds, for which the window must not freeze.
    CompletableFuture<Void> unused =
        CompletableFuture.supplyAsync(() -> content(items))
            .exceptionally(failure -> PageContent.of("Lifeguard failed: " + failure))
            .thenAcceptAsync(view::show, display::asyncExec);
    return Proxies.implement("IPageUI", this);
  }

  public void saveTo(IWritableState state) {
    PageFactory.save(page, state);
  }

  private PageContent content(IItemCollection items) {
    try {
      return page.content(Reports.of(recording, items));
    } catch (UnreadableRecording e) {
      return PageContent.of(String.valueOf(e.getMessage()));
    }
  }
}
