package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.PoolCall;
import dev.lifeguard.reports.model.Run;
import java.util.List;
import java.util.Map;

/** What one run recorded, before sizing findings are added and runs are merged. */
public record RecordedRun(
    Run run,
    List<Pool> pools,
    List<Finding> findings,
    List<String> notes,
    Map<String, List<PoolCall>> poolCalls,
    RunPerformance performance) {}
