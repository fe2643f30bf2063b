package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.Note")
@Label("Note")
@Description("Something that was not watched or checked")
@Category("Lifeguard")
@StackTrace(false)
public final class NoteEvent extends Event {
  @Label("Text")
  @Nullable String text;
}
