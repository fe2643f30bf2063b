package dev.lifeguard.reports.jmc.desktop;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.jmc.Section;
import dev.lifeguard.reports.jmc.pages.Chart;
import dev.lifeguard.reports.jmc.pages.PageContent;
import dev.lifeguard.reports.jmc.pages.PageContent.Details;
import dev.lifeguard.reports.jmc.pages.PageContent.Row;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.openjdk.jmc.common.item.IItemFilter;

/** Lays out a page: its title, its sentences, its table and the details. */
final class PageView {
  private static final int MARGIN = 8;
  private static final int INDENT = 20;

  private final Composite body;
  private final Label sentences;
  private final Consumer<IItemFilter> selectEvents;

  PageView(Composite parent, String title, Consumer<IItemFilter> selectEvents) {
    this.selectEvents = selectEvents;
    body = new Composite(parent, SWT.NONE);
    body.setLayout(new GridLayout());
    body.setBackground(body.getDisplay().getSystemColor(SWT.COLOR_LIST_BACKGROUND));
    body.setBackgroundMode(SWT.INHERIT_DEFAULT);
    Label heading = new Label(body, SWT.NONE);
    heading.setText(title);
    heading.setFont(JFaceResources.getHeaderFont());
    sentences = new Label(body, SWT.WRAP);
    sentences.setText("Reading the recording\u2026");
    GridDataFactory.fillDefaults().grab(true, false).applyTo(sentences);
  }

  /** Does nothing if the user has left the page meanwhile. */
  void show(PageContent content) {
    if (body.isDisposed()) {
      return;
    }
    // A label takes a single ampersand for a shortcut key.
    sentences.setText(
        content.sentences().stream()
            .filter(sentence -> !sentence.isEmpty())
            .map(sentence -> ControlCharacters.escape(sentence).replace("&", "&&"))
            .collect(Collectors.joining("\n")));
    SashForm sash = new SashForm(body, SWT.VERTICAL);
    GridDataFactory.fillDefaults().grab(true, true).hint(0, 0).applyTo(sash);
    RowTable table = content.rows().isEmpty() ? null : new RowTable(sash, content);
    Composite details = new Composite(sash, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(details);
    body.layout(true, true);
    if (table == null) {
      showDetails(details, content.details());
      return;
    }
    if (content.rows().get(0).details().isEmpty()) {
      sash.setMaximizedControl(sash.getChildren()[0]);
    } else {
      int height = Math.max(2, sash.getSize().y);
      int tableHeight = Math.min(table.preferredHeight(), height / 2);
      sash.setWeights(tableHeight, height - tableHeight);
    }
    table.onSelection(row -> select(row, details));
  }

  private void select(Row row, Composite details) {
    showDetails(details, row.details());
    selectEvents.accept(row.events());
  }

  private static void showDetails(Composite parent, Details details) {
    for (Control old : parent.getChildren()) {
      old.dispose();
    }
    if (!details.text().isEmpty()) {
      GridDataFactory.fillDefaults()
          .grab(true, details.charts().isEmpty())
          .applyTo(addText(parent, details.text()));
    }
    for (Chart chart : details.charts()) {
      GridDataFactory.fillDefaults().grab(true, true).applyTo(ChartPainter.addTo(parent, chart));
    }
    parent.layout();
  }

  private static StyledText addText(Composite parent, List<Section> sections) {
    StyledText text = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
    text.setAlwaysShowScrollBars(false);
    text.setMargins(0, MARGIN / 2, MARGIN, MARGIN / 2);
    text.setLineSpacing(MARGIN / 4);
    for (Section section : sections) {
      if (!section.heading().isEmpty()) {
        int start = text.getCharCount();
        text.append((start == 0 ? "" : "\n") + ControlCharacters.escape(section.heading()) + "\n");
        text.setStyleRange(
            new StyleRange(start, text.getCharCount() - start, null, null, SWT.BOLD));
      }
      for (String item : section.items()) {
        text.append(ControlCharacters.escape(item) + "\n");
        text.setLineIndent(text.getLineCount() - 2, 1, INDENT);
        text.setLineWrapIndent(text.getLineCount() - 2, 1, 2 * INDENT);
      }
    }
    text.replaceTextRange(text.getCharCount() - 1, 1, "");
    return text;
  }
}
