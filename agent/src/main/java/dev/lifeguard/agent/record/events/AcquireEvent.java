package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

@Name("lifeguard.Acquire")
@Label("Acquire")
@Description("An object left a pool; a sample, unless the agent has events=all")
@Category("Lifeguard")
@StackTrace(false)
public final class AcquireEvent extends OperationEvent {}
