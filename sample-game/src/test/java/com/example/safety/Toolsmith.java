package com.example.safety;

import static net.bytebuddy.matcher.ElementMatchers.isToString;

import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.implementation.FixedValue;
import org.objectweb.asm.ClassReader;

/** A game that makes classes with a Byte Buddy and an ASM of its own. */
public final class Toolsmith {
  private Toolsmith() {}

  public static void main(String[] args) throws Exception {
    Class<?> made =
        new ByteBuddy()
            .subclass(Object.class)
            .method(isToString())
            .intercept(FixedValue.value("made"))
            .make()
            .load(Toolsmith.class.getClassLoader(), ClassLoadingStrategy.Default.WRAPPER)
            .getLoaded();
    System.out.println(made.getConstructor().newInstance());
    System.out.println(new ClassReader(Toolsmith.class.getName()).getClassName());
    System.out.println(ByteBuddy.class.getProtectionDomain().getCodeSource().getLocation());
    System.out.println(ClassReader.class.getProtectionDomain().getCodeSource().getLocation());
    Skirmish.main(args);
  }
}
