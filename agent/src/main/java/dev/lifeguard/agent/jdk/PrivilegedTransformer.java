package dev.lifeguard.agent.jdk;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.IllegalClassFormatException;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;

/** Runs a transformer as {@link Privileged} code, whichever thread loads the class. */
public final class PrivilegedTransformer implements ClassFileTransformer {
  private final ClassFileTransformer transformer;

  public PrivilegedTransformer(ClassFileTransformer transformer) {
    this.transformer = transformer;
  }

  @Override
  @SuppressWarnings({"removal", "ReferenceEquality"})
  public byte @Nullable [] transform(
      @Nullable Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] original)
      throws IllegalClassFormatException {
    // Linking a lambda loads classes of the JDK, so there must be none on the way for those.
    // The agent's own classes include those that measuring needs.
    boolean ours = loader == PrivilegedTransformer.class.getClassLoader();
    if (loader == null || (ours && System.getSecurityManager() == null)) {
      return transformer.transform(module, loader, name, loaded, domain, original);
    }
    return Privileged.<byte @Nullable []>get(
        () -> {
          try {
            return transformer.transform(module, loader, name, loaded, domain, original);
          } catch (IllegalClassFormatException leftUnchanged) {
            return null;
          }
        });
  }
}
