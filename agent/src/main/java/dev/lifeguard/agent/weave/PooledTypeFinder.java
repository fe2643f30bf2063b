package dev.lifeguard.agent.weave;

import static dev.lifeguard.agent.discover.ClassFileOffsets.follow;

import dev.lifeguard.agent.catalog.CodeOwnership;
import dev.lifeguard.agent.discover.ClassFileOffsets;
import dev.lifeguard.agent.discover.Signatures;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/**
 * Enters in the catalog the classes that the game's declarations show to be pooled. One that has
 * not loaded yet can then get the state field, which is quicker than a lookup by identity.
 */
final class PooledTypeFinder {
  private final CodeOwnership ownership;

  PooledTypeFinder(CodeOwnership ownership) {
    this.ownership = ownership;
  }

  /** For a pool's method that creates its objects. */
  void addReturnType(String descriptor, MethodMatcher matcher) {
    Type created = Type.getReturnType(descriptor);
    if (created.getSort() == Type.OBJECT && isWorthAField(created.getInternalName())) {
      matcher.catalog.addPooled(created.getInternalName());
    }
  }

  /** Finds {@code Bullet} in a field such as {@code Pool<Bullet>}, also in one of its own. */
  void addTypeArgumentsOfFields(ClassReader reader, MethodMatcher matcher) {
    int field = ClassFileOffsets.fields(reader);
    for (int left = reader.readUnsignedShort(field - 2); left > 0; left--) {
      if (PoolNameHints.occurIn(reader, follow(reader, field + 4))) {
        addLastTypeArgument(signatureOf(reader, field), matcher);
      }
      field = ClassFileOffsets.nextMember(reader, field);
    }
  }

  private void addLastTypeArgument(String signature, MethodMatcher matcher) {
    String argument = Signatures.lastTypeArgument(signature);
    if (argument == null || signature.startsWith("[") || !isWorthAField(argument)) {
      return;
    }
    for (String type : matcher.files.hierarchyOf(signature.substring(1, signature.indexOf('<')))) {
      if (matcher.catalog.isOwner(type)) {
        matcher.catalog.addPooled(argument);
      }
    }
  }

  /** Empty if the field's type is not generic. */
  private static String signatureOf(ClassReader reader, int field) {
    char[] buffer = new char[reader.getMaxStringLength()];
    int attribute = field + 8;
    for (int left = reader.readUnsignedShort(field + 6); left > 0; left--) {
      if (reader.readUTF8(attribute, buffer).equals("Signature")) {
        return reader.readUTF8(attribute + 6, buffer);
      }
      attribute += 6 + reader.readInt(attribute + 2);
    }
    return "";
  }

  /** A library's or the JDK's types, such as a vector, have far more objects outside pools. */
  private boolean isWorthAField(String type) {
    return !ClassFiles.isJdk(type) && ownership.isSearched(type.replace('/', '.'));
  }
}
