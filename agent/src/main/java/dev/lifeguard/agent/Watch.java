package dev.lifeguard.agent;

import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.record.Publisher;
import dev.lifeguard.agent.weave.Weaving;

/** The parts that watch the game, once they have all been made. */
record Watch(Weaving weaving, Judge judge, Publisher publisher) {}
