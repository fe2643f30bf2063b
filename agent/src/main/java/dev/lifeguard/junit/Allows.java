package dev.lifeguard.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that a test misuses a pool on purpose, as in {@code @Allows("double-release")}.
 *
 * <p>On a class it holds for all its tests, also those of subclasses and nested classes.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Allows {
  /**
   * The kinds of finding that do not fail the test, as a failure names them.
   *
   * @return the kinds, or none to allow all
   */
  String[] value() default {};
}
