package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.describe.Bystanders;
import dev.lifeguard.agent.describe.Libraries;
import dev.lifeguard.agent.describe.Library;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.sites.Notes;
import dev.lifeguard.agent.sites.Sites;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;

/** The weaver and all that it has learnt. There is one for the JVM, however often we attach. */
public final class Weaving {
  public final Catalog catalog = new Catalog();
  public final Notes notes = new Notes();
  public final Sites sites;
  public final LoadedClasses loaded;
  private final Weaver weaver;
  private final Instrumentation instrumentation;

  public Weaving(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
    List<String> packages = new ArrayList<>(Bystanders.PACKAGES);
    for (Library library : Libraries.all()) {
      packages.addAll(library.packages());
      catalog.add(library, library.pools());
    }
    sites = new Sites(packages, notes);
    weaver = new Weaver(catalog, sites, notes);
    loaded = new LoadedClasses(instrumentation, weaver, catalog);
    instrumentation.addTransformer(weaver, true);
  }

  /** Adds the strict level's pass until the next {@link #stop}. Call it before {@link #start}. */
  public StrictWeaver weaveStrictly(boolean quarantine) {
    StrictWeaver strict = loaded.strict;
    if (strict == null) {
      strict = new StrictWeaver(weaver, sites, notes);
      loaded.strict = strict;
      instrumentation.addTransformer(strict, true);
    }
    strict.start(quarantine);
    return strict;
  }

  public void start(List<PoolDescription> described) {
    catalog.add(Catalog.DESCRIBED, described);
    weaver.setActive(true);
    loaded.update();
  }

  /** Takes our code out of the game. Calls that are in progress keep it until they return. */
  public void stop() {
    weaver.setActive(false);
    StrictWeaver strict = loaded.strict;
    if (strict != null) {
      strict.stop();
    }
    loaded.update();
  }
}
