package dev.lifeguard.agent.bench;

import java.nio.file.Path;
import java.util.List;

/** What looks on while a scenario runs: nothing, the agent, or a peer. */
public enum Watcher {
  BARE("the bare pool"),
  NETTY_SAMPLED("Netty's detector, 1 in 128"),
  AGENT("Lifeguard"),
  AGENT_ALL_EVENTS("Lifeguard, `events=all`"),
  NETTY_PARANOID("Netty's detector, every object"),
  COMMONS_ABANDONED("Commons Pool, logging abandoned objects"),
  METHOD_TIMING("JFR method timing"),
  METHOD_TRACING("JFR method tracing");

  /** The jar that was just built, unless another is given, such as an earlier release's. */
  static final String AGENT_JAR =
      Path.of(System.getProperty("bench.agent", "target/lifeguard-agent.jar"))
          .toAbsolutePath()
          .toString();

  private static final String POOL_METHODS =
      "com.badlogic.gdx.utils.Pool::obtain;com.badlogic.gdx.utils.Pool::free";

  final String title;

  Watcher(String title) {
    this.title = title;
  }

  boolean isAvailable() {
    return (this != METHOD_TIMING && this != METHOD_TRACING) || Runtime.version().feature() >= 25;
  }

  boolean isAgent() {
    return this == AGENT || this == AGENT_ALL_EVENTS;
  }

  List<String> jvmOptions(Scenario scenario, Path recording) {
    String agent = "-javaagent:" + AGENT_JAR + "=file=" + recording;
    String jfr = "-XX:StartFlightRecording:settings=none,maxsize=64m,";
    return switch (this) {
      case AGENT ->
          scenario == Scenario.ATTACHED
              ? List.of(
                  "-Djdk.attach.allowAttachSelf",
                  "-Dattach.jar=" + AGENT_JAR,
                  "-Dattach=file=" + recording)
              : List.of(agent);
      case AGENT_ALL_EVENTS -> List.of(agent + ",events=all");
      case NETTY_SAMPLED -> List.of("-Dio.netty.leakDetection.level=simple");
      case NETTY_PARANOID -> List.of("-Dio.netty.leakDetection.level=paranoid");
      case METHOD_TIMING -> List.of(jfr + jfrEvent("MethodTiming"));
      case METHOD_TRACING -> List.of(jfr + jfrEvent("MethodTrace"));
      case BARE, COMMONS_ABANDONED -> List.of();
    };
  }

  private static String jfrEvent(String name) {
    return "+jdk." + name + "#enabled=true,+jdk." + name + "#filter=" + POOL_METHODS;
  }
}
