package dev.lifeguard.reports.output;

import static dev.lifeguard.reports.fixtures.TestEvent.doubleRelease;
import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.JsonTree;
import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonAndSarifTest {
  @TempDir Path repository;

  @Test
  void jsonHasThePublicKeysAndNullForAnUnknownSite() throws Exception {
    JsonTree json = JsonTree.parse(JsonReport.of(report(run("a"), pool(), doubleRelease())));

    assertThat(json.at("schema")).isEqualTo(1);
    assertThat(
            Stream.of(
                    "name",
                    "type",
                    "acquires",
                    "releases",
                    "created",
                    "inUse",
                    "peakInUse",
                    "suggestedMax")
                .map(key -> json.at("pools/0/" + key)))
        .containsExactly(
            "Pool<Bullet> (World.java:31)", "com.example.Bullet", 12_000, 11_980, 64, 20, 64, 64);
    assertThat(
            Stream.of("kind", "severity", "type", "count", "acquiredAt")
                .map(key -> json.at("findings/0/" + key)))
        .containsExactly("double-release", "error", "com.example.Bullet", 3, null);
    assertThat(json.at("findings/0/releasedAt"))
        .isEqualTo(
            Map.of(
                "class", "com.example.World", "method", "hit", "file", "World.java", "line", 64));
  }

  @Test
  void sarifNamesTheFileFromTheRepositorysRoot() throws Exception {
    Files.createDirectory(repository.resolve(".git"));
    source("my game/src/World.java", "\uFEFFpackage com.example;\r\n");
    source("my game/World.java", "package com.other;\n");

    JsonTree sarif = sarif(doubleRelease(), repository.resolve("my game"));

    String location = "runs/0/results/0/locations/0/physicalLocation/";
    assertThat(sarif.at(location + "artifactLocation/uri")).isEqualTo("my%20game/src/World.java");
    assertThat(sarif.at(location + "region/startLine")).isEqualTo(88);
    assertThat(sarif.at("runs/0/results/0/relatedLocations/0/physicalLocation/region/startLine"))
        .isEqualTo(64);
    assertThat(sarif.at("runs/0/tool/driver/rules/0/id")).isEqualTo("double-release");
  }

  @Test
  void sarifGivesAFindingWithoutSitesAFileAndMakesNoLinks() throws Exception {
    TestEvent finding =
        doubleRelease()
            .with("atClass", null)
            .with("releasedAtClass", null)
            .with("summary", "[a](b) int[] a\\b");

    JsonTree sarif = sarif(finding, repository);

    assertThat(sarif.at("runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri"))
        .isEqualTo("com/example/Bullet.java");
    assertThat(sarif.at("runs/0/results/0/message/text"))
        .asString()
        .startsWith("[a] (b) int[] a\\b");
  }

  @Test
  void aSarifPathNeverLeavesItsRoot() throws Exception {
    String uri = "runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri";
    source("src/World.java", "package com.example;");

    assertThat(sarif(doubleRelease(), repository).at(uri)).isEqualTo("src/World.java");
    assertThat(sarif(doubleRelease().with("atFile", "../..\\../Map.java"), repository).at(uri))
        .isEqualTo("com/example/Map.java");
  }

  private JsonTree sarif(TestEvent finding, Path sources) throws Exception {
    Report report = report(run("a"), pool(), finding);
    return JsonTree.parse(SarifReport.of(report, new SourceFolders(List.of(sources)), "1"));
  }

  private void source(String path, String text) throws IOException {
    Files.createDirectories(repository.resolve(path).getParent());
    Files.writeString(repository.resolve(path), text);
  }
}
