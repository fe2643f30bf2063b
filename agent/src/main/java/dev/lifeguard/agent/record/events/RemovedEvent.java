package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

@Name("lifeguard.Removed")
@Label("Removed")
@Description("Stands where another recording wrote an event that may hold secrets")
@Category("Lifeguard")
@StackTrace(false)
public final class RemovedEvent extends Event {}
