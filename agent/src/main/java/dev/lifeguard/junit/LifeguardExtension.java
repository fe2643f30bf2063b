package dev.lifeguard.junit;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Fails a test that misuses an object pool, or that ends with objects that it acquired and did not
 * release.
 *
 * <p>Put {@code @ExtendWith(LifeguardExtension.class)} on a test class, or check all tests with the
 * JUnit setting {@code junit.jupiter.extensions.autodetection.enabled=true}. The extension attaches
 * the Lifeguard agent if the JVM has none, with the options in the setting {@code
 * lifeguard.options}.
 *
 * <p>A test lasts from the creation of its instance to the end of its {@code @AfterEach} methods.
 * Objects from {@code @BeforeAll} methods and static initialisers belong to no test.
 *
 * @see Keeps
 * @see Allows
 */
public final class LifeguardExtension
    implements BeforeAllCallback,
        AfterAllCallback,
        BeforeEachCallback,
        AfterEachCallback,
        InvocationInterceptor {

  private static final Namespace NAMESPACE = Namespace.create(LifeguardExtension.class);
  private static final String SCOPE = "scope";

  /** JUnit calls this. */
  public LifeguardExtension() {}

  @Override
  public void beforeAll(ExtensionContext context) {
    AgentConnection.get(context).beginClass();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (AgentConnection.isOpen()) {
      throwIfAny(AgentConnection.get(context).endClass());
    }
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    // A class may register an instance of its own beside the one that was detected.
    if (context.getStore(NAMESPACE).get(SCOPE) == null) {
      Method method = context.getRequiredTestMethod();
      Object scope =
          AgentConnection.get(context)
              .beginTest(
                  nameOf(context, method),
                  context.getRequiredTestInstances().getAllInstances(),
                  Declarations.keeps(context),
                  Declarations.allows(context, method));
      context.getStore(NAMESPACE).put(SCOPE, scope);
    }
  }

  @Override
  public void afterEach(ExtensionContext context) {
    Object scope = context.getStore(NAMESPACE).remove(SCOPE);
    if (scope != null) {
      boolean completed = context.getExecutionException().isEmpty();
      throwIfAny(AgentConnection.get(context).end(scope, completed));
    }
  }

  @Override
  public <T> T interceptTestClassConstructor(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Constructor<T>> call,
      ExtensionContext context)
      throws Throwable {
    if (context.getTestInstanceLifecycle().orElse(null) == Lifecycle.PER_CLASS) {
      return runFixture(invocation, call.getExecutable(), context);
    }
    AgentApi agent = AgentConnection.get(context);
    Object scope = agent.beginConstructor(nameOf(context, call.getExecutable()));
    T instance = null;
    try {
      instance = invocation.proceed();
      return instance;
    } finally {
      agent.endConstructor(scope, instance);
    }
  }

  @Override
  public void interceptBeforeAllMethod(
      Invocation<@Nullable Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    runFixture(invocation, call.getExecutable(), context);
  }

  @Override
  public void interceptAfterAllMethod(
      Invocation<@Nullable Void> invocation,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    runFixture(invocation, call.getExecutable(), context);
  }

  @Override
  public void interceptDynamicTest(
      Invocation<@Nullable Void> invocation,
      DynamicTestInvocationContext call,
      ExtensionContext context)
      throws Throwable {
    // A store also has the values of its parent, which is the factory's.
    Object factory = context.getStore(NAMESPACE).get(SCOPE);
    AgentApi agent = AgentConnection.get(context);
    if (factory == null) {
      invocation.proceed();
    } else {
      run(invocation, agent, agent.beginDynamicTest(context.getDisplayName(), factory));
    }
  }

  private static <T extends @Nullable Object> T runFixture(
      Invocation<T> invocation, Executable code, ExtensionContext context) throws Throwable {
    AgentApi agent = AgentConnection.get(context);
    Object scope = agent.beginFixture(nameOf(context, code), Declarations.allows(context, code));
    return run(invocation, agent, scope);
  }

  private static <T extends @Nullable Object> T run(
      Invocation<T> invocation, AgentApi agent, Object scope) throws Throwable {
    T result;
    try {
      result = invocation.proceed();
    } catch (Throwable thrown) {
      AssertionError failure = agent.end(scope, false);
      if (failure != null) {
        thrown.addSuppressed(failure);
      }
      throw thrown;
    }
    throwIfAny(agent.end(scope, true));
    return result;
  }

  private static String nameOf(ExtensionContext context, Executable code) {
    return context.getRequiredTestClass().getSimpleName()
        + '.'
        + (code instanceof Method ? code.getName() : "<init>");
  }

  private static void throwIfAny(@Nullable AssertionError failure) {
    if (failure != null) {
      throw failure;
    }
  }
}
