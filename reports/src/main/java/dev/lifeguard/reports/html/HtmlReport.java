package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Report;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes a report as one page that carries its own styles, scripts and data. */
public final class HtmlReport {
  private HtmlReport() {}

  /**
   * The page, to be saved as UTF-8.
   *
   * @param sourceFolders where the game's source files are, at any depth; may be empty
   */
  public static String render(Report report, List<Path> sourceFolders) throws IOException {
    Sources sources = new Sources(sourceFolders);
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(null, ContentType.Html, null, Page.class.getPackageName())
        .render("page.jte", new Page(report, sources), html);
    return html.toString();
  }
}
