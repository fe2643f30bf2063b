package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/**
 * The counts are doubles, which are exact up to 2^53, because Mission Control can neither total nor
 * chart a long that has no unit.
 */
@Name("lifeguard.PoolStatistics")
@Label("Pool Statistics")
@Description("Running totals of one pool")
@Category("Lifeguard")
@StackTrace(false)
public final class PoolStatisticsEvent extends Event {
  @Label("Pool Id")
  int poolId;

  @Label("Pool")
  @Nullable String pool;

  @Label("Pooled Type")
  @Nullable String type;

  @Label("In Use")
  double inUse;

  @Label("Peak In Use")
  double peakInUse;

  @Label("Recent Peak In Use")
  @Description("During at least the later half of the acquires")
  double recentPeakInUse;

  @Label("Idle")
  double idle;

  @Label("Acquires")
  double acquires;

  @Label("Releases")
  double releases;

  @Label("Created")
  double created;

  @Label("Discarded")
  @Description("Dropped on release")
  double discarded;

  @Label("Swept")
  @Description("Destroyed while idle")
  double swept;

  @Label("Lost")
  @Description("Never released, and the game has let go of them")
  double lost;

  @Label("Bytes In Use")
  @Description("For buffers, the capacity of those in use, lost ones too; otherwise 0")
  @DataAmount
  long bytesInUse;

  @Label("Cap")
  @Description("The most idle objects that it keeps, or -1 if no cap is known")
  int max;

  @Label("Object Size")
  @Description("Without what the object refers to")
  @DataAmount
  long objectSize;

  @Label("Creation Size")
  @Description("What creating one object allocates, with its arrays and other parts; 0 if unknown")
  @DataAmount
  long creationSize;

  @Label("Removable")
  @Description("The JIT could remove the allocation of such an object if it does not escape")
  boolean removable;

  @Label("Holds Resource")
  @Description("The object holds something outside the heap")
  boolean holdsResource;

  @Label("Resizable")
  @Description("The object or a part of it can gain storage after its creation, as a list does")
  boolean resizable;

  @Label("Instances")
  @Description("Pool objects that were made on the same line")
  long instances;

  @Label("Discards Are Exact")
  @Description("If not, Discarded is a lower bound and Idle an upper one")
  boolean discardsExact;

  @Label("Drops By Design")
  boolean dropsByDesign;

  @Label("Shape Only")
  @Description("It was discovered by its shape alone, and may be a stack or a queue")
  boolean shapeOnly;

  @Label("Counted Only")
  @Description("It is not checked for leaks or misuse, for a reason that a note gives")
  boolean countedOnly;

  @Label("Resource")
  @Description("Its objects are buffers or disposables, with no pool that the game could size")
  boolean resource;

  @Label("Pool Class")
  @Nullable String poolClass;

  @Label("Library")
  @Nullable String library;

  @Label("Made By")
  @Description("The library class that made it, or null if the game did")
  @Nullable String madeBy;

  @Label("Made At Class")
  @Description("Null if unknown")
  @Nullable String madeAtClass;

  @Label("Made At Method")
  @Nullable String madeAtMethod;

  @Label("Made At File")
  @Nullable String madeAtFile;

  @Label("Made At Line")
  @Description("0 if unknown")
  int madeAtLine;

  @Label("How To Resize")
  @Description("Instructions in which {n} stands for a size and {type} for the pooled class")
  @Nullable String howToResize;

  @Label("Cap Per Key")
  @Description("Its cap holds for each of several keys")
  boolean capPerKey;
}
