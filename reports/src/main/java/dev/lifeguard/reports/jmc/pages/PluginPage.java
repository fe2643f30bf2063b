package dev.lifeguard.reports.jmc.pages;

import dev.lifeguard.reports.model.Report;

/** The plug-in's pages. pages.xml and users' workspaces refer to the constants by name. */
public enum PluginPage {
  OVERVIEW("Lifeguard", "The verdict, and what was not checked"),
  FINDINGS("Findings", "Each finding, with the line to edit"),
  POOLS("Pools", "Each pool's figures, and its objects over time"),
  LINES("Lines", "Acquires and objects still out, for each line"),
  FRAMES("Frames and Garbage", "Frames beside collections, and the lines that make garbage");

  public final String title;
  public final String description;

  PluginPage(String title, String description) {
    this.title = title;
    this.description = description;
  }

  public PageContent content(Report report) {
    return switch (this) {
      case OVERVIEW -> OverviewPage.of(report);
      case FINDINGS -> FindingsPage.of(report);
      case POOLS -> PoolsPage.of(report);
      case LINES -> LinesPage.of(report);
      case FRAMES -> FramesPage.of(report);
    };
  }
}
