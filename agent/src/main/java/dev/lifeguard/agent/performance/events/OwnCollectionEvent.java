package dev.lifeguard.agent.performance.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

@Name("lifeguard.OwnCollection")
@Label("Own Collection")
@Description("A garbage collection that the agent asked for, to check for leaks")
@Category("Lifeguard")
@StackTrace(false)
public final class OwnCollectionEvent extends Event {}
