package dev.lifeguard.agent.performance.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.GamePackage")
@Label("Game Package")
@Description("A package of the game's own code")
@Category("Lifeguard")
@StackTrace(false)
public final class GamePackageEvent extends Event {
  @Label("Name")
  public @Nullable String name;

  @Label("Source Extension")
  @Description("Such as .java; null if its classes have no debug information")
  public @Nullable String extension;
}
