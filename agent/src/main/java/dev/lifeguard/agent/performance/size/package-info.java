/** Works out what creating one pooled object allocates. */
@NullMarked
package dev.lifeguard.agent.performance.size;

import org.jspecify.annotations.NullMarked;
