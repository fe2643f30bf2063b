package dev.lifeguard.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares that a test may end with objects that it has not released, as in
 * {@code @Keeps(Bullet.class)}. Misuse of a pool still fails it.
 *
 * <p>On a class it holds for all its tests, also those of subclasses and nested classes.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Keeps {
  /**
   * The classes of those objects. Their subclasses count too.
   *
   * @return the classes, or none to keep any object
   */
  Class<?>[] value() default {};
}
