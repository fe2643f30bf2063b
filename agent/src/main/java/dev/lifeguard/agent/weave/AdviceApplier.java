package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.Hooks;
import dev.lifeguard.agent.ledger.RareHooks;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.asm.Advice.OffsetMapping;
import net.bytebuddy.asm.Advice.OffsetMapping.Target;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.method.ParameterDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.scaffold.TypeInitializer;
import net.bytebuddy.implementation.Implementation;
import net.bytebuddy.implementation.bytecode.StackManipulation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.implementation.bytecode.constant.ClassConstant;
import net.bytebuddy.implementation.bytecode.constant.IntegerConstant;
import net.bytebuddy.implementation.bytecode.constant.NullConstant;
import net.bytebuddy.implementation.bytecode.member.MethodVariableAccess;
import net.bytebuddy.pool.TypePool;
import net.bytebuddy.utility.AsmClassReader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes Byte Buddy wrap a method in its advice. Methods are described to it from their descriptors
 * alone: its agent builder and type pool would resolve the game's types, double the start-up time,
 * and change default serial version UIDs.
 */
public final class AdviceApplier {
  private static final Advice ACQUIRE = advice(AdviceTemplates.Acquire.class);
  private static final Advice RELEASE = advice(AdviceTemplates.Release.class);
  private static final Advice RARE = advice(AdviceTemplates.Rare.class);

  private AdviceApplier() {}

  /**
   * Loads Byte Buddy and parses the advice, by wrapping a sample method. That is the longest part
   * of the agent's start, so another thread does it. One that needs the advice earlier waits for
   * it.
   */
  public static void prepare() {
    ClassNode owner = new ClassNode();
    owner.name = "Sample";
    owner.version = Opcodes.V1_8;
    MethodNode acquire =
        new MethodNode(Opcodes.ACC_PUBLIC, "acquire", "()Ljava/lang/Object;", null, null);
    acquire.visitInsn(Opcodes.ACONST_NULL);
    acquire.visitInsn(Opcodes.ARETURN);
    acquire.visitMaxs(1, 1);
    Hook hook = new Hook(Role.ACQUIRE, false, 0, Hook.Pool.THIS, Hook.RETURNED);
    acquire.accept(
        wrap(
            owner,
            acquire,
            hook,
            new MethodNode(Opcodes.ACC_PUBLIC, acquire.name, acquire.desc, null, null)));
  }

  static MethodVisitor wrap(ClassNode owner, MethodNode method, Hook hook, MethodVisitor next) {
    TypeDescription type = describe(Type.getObjectType(owner.name));
    ClassFileVersion version = ClassFileVersion.ofMinorMajor(owner.version);
    Implementation.Context context =
        Implementation.Context.Disabled.Factory.INSTANCE.make(
            type,
            null,
            TypeInitializer.None.INSTANCE,
            version,
            version,
            version.isAtLeast(ClassFileVersion.JAVA_V6)
                ? Implementation.Context.FrameGeneration.EXPAND
                : Implementation.Context.FrameGeneration.DISABLED);
    Advice advice = !hook.takesSite() ? RARE : hook.role() == Role.ACQUIRE ? ACQUIRE : RELEASE;
    return advice.wrap(
        type,
        new HookedMethod(type, method, hook),
        next,
        context,
        TypePool.Empty.INSTANCE,
        0,
        ClassReader.EXPAND_FRAMES);
  }

  private static Advice advice(Class<?> template) {
    return Advice.withCustomMapping()
        // On a JVM newer than it knows, it would turn to a reader that is not bundled.
        .with(AsmClassReader.Factory.Default.ASM_ONLY)
        .bind(AdviceTemplates.Pool.class, (OffsetMapping) Binding.POOL)
        .bind(AdviceTemplates.Subject.class, (OffsetMapping) Binding.SUBJECT)
        .bind(AdviceTemplates.Type.class, (OffsetMapping) Binding.TYPE)
        .bind(AdviceTemplates.Action.class, (OffsetMapping) Binding.ACTION)
        .to(template)
        .withExceptionHandler(new ReportFailure());
  }

  private static TypeDescription describe(Type type) {
    return switch (type.getSort()) {
      case Type.OBJECT ->
          new TypeDescription.Latent(type.getClassName(), Opcodes.ACC_PUBLIC, OBJECT, List.of());
      case Type.ARRAY ->
          TypeDescription.ArrayProjection.of(describe(type.getElementType()), type.getDimensions());
      default -> TypeDescription.ForLoadedType.of(PRIMITIVES.get(type.getSort()));
    };
  }

  private static final TypeDescription.Generic OBJECT =
      TypeDescription.ForLoadedType.of(Object.class).asGenericType();

  /** In the order of ASM's sorts. */
  private static final List<Class<?>> PRIMITIVES =
      List.of(
          void.class,
          boolean.class,
          char.class,
          byte.class,
          short.class,
          int.class,
          float.class,
          long.class,
          double.class);

  /** Carries the hook to the bindings, so that one parsed advice serves every method. */
  private static final class HookedMethod extends MethodDescription.Latent {
    final Hook hook;

    HookedMethod(TypeDescription owner, MethodNode method, Hook hook) {
      super(
          owner,
          method.name,
          method.access,
          List.of(),
          describe(Type.getReturnType(method.desc)).asGenericType(),
          parameters(method),
          List.of(),
          List.of(),
          null,
          null);
      this.hook = hook;
    }

    private static List<ParameterDescription.Token> parameters(MethodNode method) {
      List<ParameterDescription.Token> parameters = new ArrayList<>();
      for (Type argument : Type.getArgumentTypes(method.desc)) {
        parameters.add(new ParameterDescription.Token(describe(argument).asGenericType()));
      }
      return parameters;
    }
  }

  private enum Binding implements OffsetMapping {
    POOL,
    SUBJECT,
    TYPE,
    ACTION;

    @Override
    public Target resolve(
        TypeDescription type,
        MethodDescription method,
        Assigner assigner,
        Advice.ArgumentHandler variables,
        Sort sort) {
      Hook hook = ((HookedMethod) method).hook;
      return new Target.ForStackManipulation(
          switch (this) {
            case POOL ->
                switch (hook.pool()) {
                  case THIS -> load(variables.argument(0));
                  case CLASS -> ClassConstant.of(type);
                  case OF_OBJECT -> NullConstant.INSTANCE;
                };
            case SUBJECT -> subject(hook.subject(), method, variables, sort);
            case TYPE -> IntegerConstant.forValue(hook.type());
            case ACTION -> IntegerConstant.forValue(action(hook.role()));
          });
    }

    private static StackManipulation subject(
        int subject, MethodDescription method, Advice.ArgumentHandler variables, Sort sort) {
      return switch (subject) {
        case Hook.NONE -> NullConstant.INSTANCE;
        case Hook.RETURNED ->
            sort == Sort.EXIT ? load(variables.returned()) : NullConstant.INSTANCE;
        case Operation.THIS -> load(variables.argument(0));
        default -> load(variables.argument(method.getParameters().get(subject).getOffset()));
      };
    }

    private static StackManipulation load(int offset) {
      return MethodVariableAccess.REFERENCE.loadFrom(offset);
    }

    private static int action(Role role) {
      return switch (role) {
        case ACQUIRE -> RareHooks.FORWARDED_ACQUIRE;
        case RELEASE_EACH -> RareHooks.RELEASE_EACH;
        case RELEASE_ALL -> RareHooks.RELEASE_ALL;
        case CREATE -> RareHooks.CREATE;
        case DESTROY -> RareHooks.DESTROY;
        case SWEEP -> RareHooks.SWEEP;
        case CLEAR -> RareHooks.CLEAR;
        case RECLAIM -> RareHooks.RECLAIM;
        case ROUTE -> RareHooks.ROUTE;
        case ROUTE_EACH -> RareHooks.ROUTE_EACH;
        case RELEASE_OR_DROP -> RareHooks.RELEASE_OR_DROP;
        case RELEASE, FACADE, CONSTRUCT, DISPOSE, USE, DEFERRED_CALL, DEFERRED_SUBJECT ->
            throw new IllegalArgumentException(role.name());
      };
    }
  }

  /** What a hook throws goes to the ledger, never to the game. */
  private static final class ReportFailure extends StackManipulation.AbstractBase {
    @Override
    public Size apply(MethodVisitor code, Implementation.Context context) {
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          Type.getInternalName(Hooks.class),
          "failed",
          "(Ljava/lang/Throwable;)V",
          false);
      return new Size(-1, 0);
    }
  }
}
