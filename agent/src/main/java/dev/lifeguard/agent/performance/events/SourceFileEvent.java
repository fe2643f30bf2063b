package dev.lifeguard.agent.performance.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.SourceFile")
@Label("Source File")
@Description("The source file of a class of the game's, where its name does not tell it")
@Category("Lifeguard")
@StackTrace(false)
public final class SourceFileEvent extends Event {
  @Label("Class")
  public @Nullable String className;

  @Label("File")
  @Description("Null if the class has no debug information")
  public @Nullable String file;

  @Label("Inlined Lines")
  @Description("Such as 210-215=31: Kotlin code numbered 210 to 215 was inlined at line 31")
  public @Nullable String inlinedLines;
}
