package dev.lifeguard.reports.cli;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of lifeguard.jar. */
@Command(
    name = "lifeguard",
    synopsisSubcommandLabel = "COMMAND",
    description = "Finds leaks, double releases and other misuse of object pools in JVM games.",
    mixinStandardHelpOptions = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  java -jar lifeguard.jar run -- java -jar game.jar",
      "  java -jar lifeguard.jar report lifeguard-4711.jfr",
      "  java -jar lifeguard.jar report --help",
      "",
      "Exit codes: 0 fine, 1 check or diff failed, 2 bad usage or input."
    })
public final class Lifeguard {
  static final int FINE = 0;
  static final int FAULTS_FOUND = 1;
  static final int BAD_INPUT = 2;

  private Lifeguard() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] args) {
    // Picocli would load converters for dates, times and SQL types, which no option has.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    try {
      System.exit(execute(args));
    } catch (OutOfMemoryError full) {
      say("Out of memory. Give java more, as in 'java -Xmx1g -jar lifeguard.jar'.");
      System.exit(BAD_INPUT);
    }
  }

  static int execute(String... args) {
    CommandLine line = new CommandLine(new Lifeguard());
    Map<String, Class<?>> commands = commands();
    // Picocli takes a while over each command's annotations, so it gets only the one that is used.
    if (args.length > 0 && commands.containsKey(args[0])) {
      commands.keySet().removeIf(name -> !name.equals(args[0]));
    }
    commands.forEach(line::addSubcommand);
    line.getCommandSpec().version("Lifeguard " + version());
    for (CommandLine command : line.getSubcommands().values()) {
      command.getCommandSpec().mixinStandardHelpOptions(true).version("Lifeguard " + version());
      command.setStopAtPositional(command.getCommandName().equals("run"));
    }
    if (args.length == 0) {
      line.usage(System.err);
      return BAD_INPUT;
    }
    return line.setExpandAtFiles(false) // In "run -- java @args", the file is the game's.
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler((problem, unused) -> badUsage(problem))
        .setExecutionExceptionHandler(Lifeguard::failed)
        .execute(args);
  }

  private static Map<String, Class<?>> commands() {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("report", ReportCommand.class);
    commands.put("check", CheckCommand.class);
    commands.put("diff", DiffCommand.class);
    commands.put("run", RunCommand.class);
    commands.put("attach", AttachCommand.class);
    commands.put("detach", DetachCommand.class);
    commands.put("watch", WatchCommand.class);
    commands.put("discover", DiscoverCommand.class);
    return commands;
  }

  static String version() {
    return Objects.requireNonNullElse(
        Lifeguard.class.getPackage().getImplementationVersion(), "(not packaged)");
  }

  /** Writes one line to stderr. */
  static void say(String message) {
    System.err.println("lifeguard: " + ControlCharacters.escape(message));
  }

  private static int badUsage(ParameterException problem) {
    CommandLine command = problem.getCommandLine();
    say(String.valueOf(problem.getMessage()));
    UnmatchedArgumentException.printSuggestions(problem, command.getErr());
    command.getErr().flush();
    String name = command.getParent() == null ? "" : command.getCommandName() + " ";
    System.err.println("Try 'java -jar lifeguard.jar " + name + "--help'.");
    return BAD_INPUT;
  }

  /** Only a bug prints a stack trace, and even that must not look like a failed check. */
  private static int failed(Exception failure, CommandLine command, ParseResult parsed) {
    if (failure instanceof RuntimeException) {
      say("this is a bug in Lifeguard; please report it with the lines below.");
      failure.printStackTrace(command.getErr());
      command.getErr().flush();
    } else {
      say(String.valueOf(failure.getMessage()));
    }
    return BAD_INPUT;
  }
}
