package com.example.safety;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Has the JVM verify every class of each jar, as a named module if it is one. It is an agent too,
 * so that it can count the methods that were woven.
 */
public final class Verifier implements ClassFileTransformer {
  private static Instrumentation instrumentation;

  private ClassLoader loader;
  private int woven;
  private int withSubroutines;

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] jars) throws Exception {
    for (String jar : jars) {
      Verifier verifier = new Verifier();
      instrumentation.addTransformer(verifier, true);
      verifier.verify(Path.of(jar));
      instrumentation.removeTransformer(verifier);
    }
  }

  @Override
  public byte[] transform(
      ClassLoader definer, String name, Class<?> again, ProtectionDomain domain, byte[] bytes) {
    if (definer == loader) {
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      for (MethodNode method : type.methods) {
        List<AbstractInsnNode> code = Arrays.asList(method.instructions.toArray());
        if (code.stream().anyMatch(Verifier::callsTheAgent)) {
          woven++;
          withSubroutines += code.stream().anyMatch(it -> it.getOpcode() == Opcodes.JSR) ? 1 : 0;
        }
      }
    }
    return null;
  }

  private void verify(Path jar) throws Exception {
    int verified = 0;
    try (JarFile file = new JarFile(jar.toFile())) {
      List<String> entries = file.stream().map(JarEntry::getName).toList();
      boolean named = entries.stream().anyMatch(entry -> entry.endsWith("module-info.class"));
      loader =
          named ? moduleLoader(jar) : new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
      for (String entry : entries) {
        if (entry.endsWith(".class") && !entry.contains("-")) {
          verified += link(entry.substring(0, entry.lastIndexOf('.')).replace('/', '.'));
        }
      }
      System.out.printf(
          "%s %b %d %d %d%n", jar.getFileName(), named, verified, woven, withSubroutines);
    }
  }

  private int link(String name) throws ClassNotFoundException {
    try {
      // Reflection links a class, and so verifies it, without running any of its code.
      var unused = Class.forName(name, false, loader).getDeclaredConstructors();
      return 1;
    } catch (NoClassDefFoundError optionalDependency) {
      return 0;
    } catch (LinkageError broken) {
      System.err.println("broken: " + name + ": " + broken);
      return 0;
    }
  }

  private static ClassLoader moduleLoader(Path jar) {
    ModuleFinder finder = ModuleFinder.of(jar);
    String name = finder.findAll().iterator().next().descriptor().name();
    Configuration modules =
        ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of(name));
    return ModuleLayer.boot()
        .defineModulesWithOneLoader(modules, ClassLoader.getPlatformClassLoader())
        .findLoader(name);
  }

  private static boolean callsTheAgent(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call && call.owner.contains("lifeguard");
  }
}
