package dev.lifeguard.reports.jmc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.RealRecordings;
import dev.lifeguard.reports.jfr.JfrFile;
import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Performance;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.reading.EventFields;
import dev.lifeguard.reports.reading.Recording;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jfr.Configuration;
import jdk.jfr.EventType;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordingFile;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.openjdk.jmc.common.item.IAttribute;
import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.common.item.IType;
import org.openjdk.jmc.common.item.ItemFilters;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;

/** The agent's events in a Mission Control that has no plug-in. */
class EventsIT {
  private static final Path SETTINGS = Path.of("..", "docs", "lifeguard.jfc").toAbsolutePath();
  private static final Set<String> BUILT_IN =
      Set.of("startTime", "duration", "eventThread", "stackTrace");
  private static final Map<String, String> FIELDS_BY_UNIT =
      Map.of(
          "timestamp", "started|firstSeen|taken|frameStarted",
          "memory", "bytes|bytesInUse|objectSize|creationSize|allocated|heapUsed",
          "timespan",
              "delay|elapsed|median.*|longest.*|frameTime|pause|pauseTime|ownPauseTime|.*Ago");

  @Test
  void everyFieldOfEveryEventArrivesWithALabelAndItsUnit() throws Exception {
    IItemCollection items = JfrLoaderToolkit.loadEvents(RealRecordings.FAULTY.toFile());
    List<EventType> declared = agentsEvents();
    assertThat(declared).hasSizeGreaterThanOrEqualTo(8);

    SoftAssertions softly = new SoftAssertions();
    for (EventType event : declared) {
      // It has no fields, and the agent asks for a collection only as a last resort.
      if (event.getName().equals(EventFields.OWN_COLLECTION)) {
        continue;
      }
      IItemCollection recorded = items.apply(ItemFilters.type(event.getName()));
      assertThat(recorded.hasItems()).as("the game causes a %s", event.getName()).isTrue();
      IType<?> type = recorded.iterator().next().getType();
      softly.assertThat(type.getName()).as(event.getName()).matches("[A-Z][A-Za-z ]+");
      softly.assertThat(type.getDescription()).as(event.getName()).isNotBlank();
      softly.assertThat(event.getCategoryNames()).as(event.getName()).startsWith("Lifeguard");

      Map<String, IAttribute<?>> columns = new HashMap<>();
      type.getAttributes().forEach(column -> columns.put(column.getIdentifier(), column));
      softly.assertThat(columns.values()).extracting(IAttribute::getName).doesNotHaveDuplicates();
      for (ValueDescriptor field : event.getFields()) {
        if (!BUILT_IN.contains(field.getName())) {
          String name = event.getName() + "." + field.getName();
          IAttribute<?> column = columns.get(field.getName());
          assertThat(column).as(name).isNotNull();
          softly
              .assertThat(column.getName())
              .as(name)
              .matches("[A-Z].*")
              .isEqualTo(field.getLabel());
          softly
              .assertThat(column.getContentType().getIdentifier())
              .as(name)
              .isEqualTo(unit(field));
        }
      }
    }
    softly.assertAll();
  }

  @Test
  void missionControlAndTheCommandLineFindTheSameGarbage() throws Exception {
    Performance plugin = report(RealRecordings.FAULTY).performance();
    Performance commandLine = JfrFile.read(RealRecordings.FAULTY).report().performance();

    assertThat(plugin.frames()).isEqualTo(commandLine.frames()).returns(400L, FrameStats::count);
    assertThat(plugin.gc().explicit()).isEqualTo(commandLine.gc().explicit()).isEqualTo(1);
    assertThat(List.of(plugin, commandLine))
        .extracting(performance -> performance.garbage().sites().get(0))
        .allSatisfy(
            line -> {
              assertThat(line.site().toString()).startsWith("Snapshots.take(FaultyGame.java:");
              assertThat(line.allocation().type()).isEqualTo("byte[]");
            });
  }

  @Test
  void theSettingsNameEachOfTheAgentsEvents() throws Exception {
    assertThat(Configuration.create(SETTINGS).getSettings().keySet())
        .filteredOn(setting -> setting.matches("lifeguard\\..*#enabled"))
        .containsExactlyInAnyOrderElementsOf(
            agentsEvents().stream().map(event -> event.getName() + "#enabled").toList());
  }

  @Test
  void aUsersOwnRecordingHasThePoolsBesideGcAndAllocationAndNoSecret() throws Exception {
    // A relative path, because the option cannot hold a comma, as a checkout's path might.
    String settings = "../../../../docs/lifeguard.jfc";
    String flag = "-XX:StartFlightRecording:settings=" + settings + ",filename=own.jfr";
    Path own =
        RealRecordings.play(List.of(flag, "-Dtoken=hunter2"), "hunter2").resolveSibling("own.jfr");

    assertThat(
            RecordingFile.readAllEvents(own).stream().map(event -> event.getEventType().getName()))
        .contains("jdk.GarbageCollection", "jdk.GCHeapSummary", "jdk.ObjectAllocationSample")
        .doesNotContain(
            "jdk.InitialEnvironmentVariable",
            "jdk.InitialSystemProperty",
            "jdk.JVMInformation",
            "jdk.SystemProcess");
    assertThat(Files.readString(own, StandardCharsets.ISO_8859_1).contains("hunter2")).isFalse();

    Report report = report(own);
    Report alone = report(RealRecordings.FAULTY);
    assertThat(report.cutShort()).isFalse();
    assertThat(report.acquires()).isEqualTo(alone.acquires()).isEqualTo(54_003);
    assertThat(report.findings())
        .usingRecursiveFieldByFieldElementComparatorOnFields("fingerprint", "count")
        .isEqualTo(alone.findings());
  }

  private static Report report(Path file) throws Exception {
    Recording recording = new Recording("game");
    recording.add(ItemFields.of(JfrLoaderToolkit.loadEvents(file.toFile())));
    return recording.report();
  }

  /** As the JDK's parser, which drops no field, reads them. */
  private static List<EventType> agentsEvents() throws Exception {
    try (RecordingFile file = new RecordingFile(RealRecordings.FAULTY)) {
      return file.readEventTypes().stream()
          .filter(type -> type.getName().startsWith("lifeguard."))
          // It has no fields, and is never recorded: it overwrites other events in the file.
          .filter(type -> !type.getName().equals("lifeguard.Removed"))
          .toList();
    }
  }

  private static String unit(ValueDescriptor field) {
    return switch (field.getTypeName()) {
      case "java.lang.String" -> "text";
      case "boolean" -> "boolean";
      case "long" ->
          FIELDS_BY_UNIT.keySet().stream()
              .filter(unit -> field.getName().matches(FIELDS_BY_UNIT.get(unit)))
              .findFirst()
              .orElse("raw number");
      default -> "number";
    };
  }
}
