package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timestamp;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.Run")
@Label("Run")
@Description("How the game was watched")
@Category("Lifeguard")
@StackTrace(false)
@Period("everyChunk")
public final class RunEvent extends Event {
  @Label("Format Version")
  int format;

  @Label("Agent Version")
  @Nullable String agentVersion;

  @Label("Java Version")
  @Nullable String javaVersion;

  @Label("Run Id")
  @Nullable String runId;

  @Label("Process Id")
  long pid;

  @Label("Started")
  @Timestamp(Timestamp.MILLISECONDS_SINCE_EPOCH)
  long started;

  @Label("Level")
  @Nullable String level;

  @Label("Events")
  @Nullable String events;

  @Label("Quarantine")
  boolean quarantine;

  @Label("Attached")
  @Description("The game was already running, so earlier operations are not counted")
  boolean attached;

  @Label("Faults Dropped")
  @Description("A limit was reached, so errors or warnings may be missing")
  boolean faultsDropped;

  @Label("Info Dropped")
  @Description("A limit was reached, so findings of severity info are missing")
  boolean infoDropped;

  @Label("Ending")
  @Description("exit, detach, halt, out-of-memory or main-returned; null while the game runs")
  @Nullable String ending;

  @Label("Ended")
  @Description("These are the final figures")
  boolean ended;

  /**
   * It must stay the last field: when nothing can be added to the file, its byte is overwritten.
   */
  @Label("Stopped Early")
  @Description("The agent stopped watching while the game went on")
  boolean stoppedEarly;
}
