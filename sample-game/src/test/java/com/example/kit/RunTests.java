package com.example.kit;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.google.gson.Gson;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs JUnit classes, and prints each failure's stack trace in a JSON object; "" for a pass. */
public final class RunTests implements TestExecutionListener {
  private final Map<String, String> results = new ConcurrentHashMap<>();

  public static void main(String[] classes) {
    RunTests listener = new RunTests();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(Stream.of(classes).map(name -> selectClass(name)).toList())
                .configurationParameter(
                    "junit.jupiter.testmethod.order.default",
                    "org.junit.jupiter.api.MethodOrderer$MethodName")
                .build(),
            listener);
    System.out.println(new Gson().toJson(listener.results));
  }

  /** The key is like {@code Leaks.losesOne}, or {@code Leaks} for the class itself. */
  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    String type = test.getUniqueId().replaceFirst(".*class:([^]]*[.$])?([^].$]*)].*", "$2");
    String name = test.getDisplayName().replace("()", "");
    StringWriter trace = new StringWriter();
    result.getThrowable().ifPresent(thrown -> thrown.printStackTrace(new PrintWriter(trace)));
    boolean isClass = test.getSource().orElse(null) instanceof ClassSource;
    results.put(isClass ? type : type + '.' + name, trace.toString());
  }
}
