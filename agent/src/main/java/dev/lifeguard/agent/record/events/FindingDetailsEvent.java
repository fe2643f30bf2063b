package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timestamp;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.FindingDetails")
@Label("Finding Details")
@Description(
    "All that reports say of a finding; of those with one fingerprint, the latest is valid")
@Category("Lifeguard")
@StackTrace(false)
public final class FindingDetailsEvent extends Event {
  @Label("Kind")
  @Nullable String kind;

  @Label("Severity")
  @Nullable String severity;

  @Label("Summary")
  @Nullable String summary;

  @Label("Count")
  @Description("Occurrences, or for leak, growth and idle-retention, objects")
  long count;

  @Label("Effect")
  @Nullable String effect;

  @Label("Remedy")
  @Nullable String remedy;

  @Label("Withdrawn")
  @Description("The verdict no longer holds")
  boolean withdrawn;

  @Label("Last Used At Label")
  @Description("What happened there, or null if the site does not apply")
  @Nullable String lastUsedAtLabel;

  @Label("Last Used At Class")
  @Description("Null if unknown")
  @Nullable String lastUsedAtClass;

  @Label("Last Used At Method")
  @Nullable String lastUsedAtMethod;

  @Label("Last Used At File")
  @Nullable String lastUsedAtFile;

  @Label("Last Used At Line")
  @Description("0 if unknown")
  int lastUsedAtLine;

  @Label("At Label")
  @Description("What happened there, or null if the site does not apply")
  @Nullable String atLabel;

  @Label("At Class")
  @Description("Null if unknown")
  @Nullable String atClass;

  @Label("At Method")
  @Nullable String atMethod;

  @Label("At File")
  @Nullable String atFile;

  @Label("At Line")
  @Description("0 if unknown")
  int atLine;

  @Label("Released At Label")
  @Description("What happened there, or null if the site does not apply")
  @Nullable String releasedAtLabel;

  @Label("Released At Class")
  @Description("Null if unknown")
  @Nullable String releasedAtClass;

  @Label("Released At Method")
  @Nullable String releasedAtMethod;

  @Label("Released At File")
  @Nullable String releasedAtFile;

  @Label("Released At Line")
  @Description("0 if unknown")
  int releasedAtLine;

  @Label("Acquired At Label")
  @Description("What happened there, or null if the site does not apply")
  @Nullable String acquiredAtLabel;

  @Label("Acquired At Class")
  @Description("Null if unknown")
  @Nullable String acquiredAtClass;

  @Label("Acquired At Method")
  @Nullable String acquiredAtMethod;

  @Label("Acquired At File")
  @Nullable String acquiredAtFile;

  @Label("Acquired At Line")
  @Description("0 if unknown")
  int acquiredAtLine;

  @Label("Other Site Label")
  @Description("What happened there, or null if the site does not apply")
  @Nullable String otherAtLabel;

  @Label("Other Site Class")
  @Description("Null if unknown")
  @Nullable String otherAtClass;

  @Label("Other Site Method")
  @Nullable String otherAtMethod;

  @Label("Other Site File")
  @Nullable String otherAtFile;

  @Label("Other Site Line")
  @Description("0 if unknown")
  int otherAtLine;

  @Label("Reset Site Label")
  @Description("Null if no method that resets the object is known")
  @Nullable String resetAtLabel;

  @Label("Reset Site Class")
  @Nullable String resetAtClass;

  @Label("Reset Site Method")
  @Nullable String resetAtMethod;

  @Label("Reset Site File")
  @Nullable String resetAtFile;

  @Label("Reset Site Line")
  @Description("The first line of the method's body")
  int resetAtLine;

  @Label("Pool Id")
  int poolId;

  @Label("Pool")
  @Nullable String pool;

  @Label("Pooled Type")
  @Nullable String type;

  @Label("First Seen")
  @Timestamp(Timestamp.MILLISECONDS_SINCE_EPOCH)
  long firstSeen;

  @Label("Stack")
  @Description("Of the first faulty call; the game's frames start with >")
  @Nullable String stack;

  @Label("Acquire Stack")
  @Description("An example from the line that acquired the objects")
  @Nullable String acquireStack;

  @Label("Thread Name")
  @Nullable String threadName;

  @Label("Other Thread Name")
  @Nullable String otherThreadName;

  @Label("Field")
  @Nullable String field;

  @Label("Stale Value")
  @Nullable String staleValue;

  @Label("Fresh Value")
  @Nullable String freshValue;

  @Label("Held By")
  @Description("The fields from a root to the objects, one to a line")
  @Nullable String heldBy;

  @Label("Retained Size")
  @Description("The memory that idle objects keep alive")
  @DataAmount
  long bytes;

  @Label("Fingerprint")
  @Description("The same after reruns and moved lines")
  @Nullable String fingerprint;

  @Label("Fingerprint Aliases")
  @Description("What its fingerprint may be in other versions of the game, one to a line")
  @Nullable String aliases;

  @Label("Legacy Fingerprint")
  @Description("The fingerprints that Lifeguard 0.1.0 gave it, one to a line")
  @Nullable String legacyFingerprint;

  @Label("In Library")
  @Description("The line at fault is in a library, not in the game")
  boolean inLibrary;

  @Label("Read Only")
  @Description("The faulty code only reads")
  boolean readOnly;
}
