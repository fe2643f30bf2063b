package dev.lifeguard.agent;

import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.record.events.Publisher;

/** The parts that watch the game, once they have all been made. */
record SessionParts(InstalledWeavers weaving, Judge judge, Publisher publisher) {}
