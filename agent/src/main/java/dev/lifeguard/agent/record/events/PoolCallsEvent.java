package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.PoolCalls")
@Label("Pool Calls")
@Description("The lines of one class of the game's that call a pool, whether or not they ran")
@Category("Lifeguard")
@StackTrace(false)
public final class PoolCallsEvent extends Event {
  @Label("Class")
  @Nullable String className;

  @Label("Calls")
  @Description("One to a line: the line number, the method and the method called, between tabs")
  @Nullable String calls;
}
