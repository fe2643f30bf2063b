package dev.lifeguard.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Reads {@link Keeps} and {@link Allows}. Only a test that would otherwise fail pays for it. */
final class Declarations {
  private Declarations() {}

  static Predicate<Class<?>> keeps(ExtensionContext context) {
    return type ->
        find(Keeps.class, elements(context))
            .anyMatch(keeps -> covers(keeps.value(), kept -> kept.isAssignableFrom(type)));
  }

  /** {@code method} is the test, or a lifecycle method for which JUnit has no context. */
  static Predicate<String> allows(ExtensionContext context, AnnotatedElement method) {
    return kind ->
        find(Allows.class, Stream.concat(Stream.of(method), elements(context)))
            .anyMatch(allows -> covers(allows.value(), kind::equalsIgnoreCase));
  }

  private static <T> boolean covers(T[] listed, Predicate<T> matches) {
    return listed.length == 0 || Stream.of(listed).anyMatch(matches);
  }

  private static Stream<AnnotatedElement> elements(ExtensionContext context) {
    return Stream.concat(
        context.getElement().stream(),
        context.getParent().stream().flatMap(Declarations::elements));
  }

  private static <A extends Annotation> Stream<A> find(
      Class<A> type, Stream<AnnotatedElement> elements) {
    return elements
        .map(element -> AnnotationSupport.findAnnotation(element, type))
        .flatMap(Optional::stream);
  }
}
