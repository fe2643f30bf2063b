package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.Role.ACQUIRE;
import static dev.lifeguard.agent.describe.Role.CREATE;
import static dev.lifeguard.agent.describe.Role.FACADE;
import static dev.lifeguard.agent.describe.Role.RELEASE;

import dev.lifeguard.agent.describe.ReferenceCount.Action;
import java.util.List;

/**
 * Netty's buffers, and its {@code Recycler}. A copy of Netty may be shaded into another package, so
 * each description takes a {@code root}: the package that stands for {@code io.netty}, with its
 * dot.
 */
public final class Netty {
  public static final String ROOT = "io.netty.";

  /** Below the root: the class that has the reference count of a buffer. */
  public static final String COUNTED_BUFFER = "buffer.AbstractReferenceCountedByteBuf";

  private static final String RECYCLER = "util.Recycler";
  private static final String OBJECT_POOL = "util.internal.ObjectPool";

  private Netty() {}

  /** The library without its buffers, which are added once a class is seen to use them. */
  public static Library library(String root) {
    String recycler = root.concat(RECYCLER);
    String objectPool = root.concat(OBJECT_POOL);
    PoolDescription pool =
        PoolDescription.of(recycler)
            .with(ACQUIRE, "get()")
            .with(CREATE, "newObject")
            // An object goes back through its handle. These are named by supertype, for their own
            // names change between versions. Seven new objects in eight get one that does nothing.
            .in(objectPool.concat("$Handle"), RELEASE, "recycle")
            .in(recycler.concat("$EnhancedHandle"), RELEASE, "unguardedRecycle")
            .with(Role.RELEASE_OR_DROP, "recycle", 0)
            .in(objectPool, FACADE, "get()", "newPool")
            .is(Trait.THREAD_SAFE, Trait.DROPS_BY_DESIGN, Trait.IGNORES_OWN_CALLS)
            // The handles of an unguarded recycler, and those that do nothing, check nothing.
            .onlyIn(
                recycler.concat("$DefaultHandle"),
                Trait.REFUSES_MISUSE,
                "recycle",
                "unguardedRecycle")
            .build();
    return new Library("Netty", List.of(root), List.of(pool), List.of(), List.of());
  }

  /** Whether a user's description has Netty's own classes hand out or take back buffers. */
  public static boolean repeatsBuffers(PoolDescription description) {
    boolean repeats = isOfBuffers(description.poolClass());
    for (Operation operation : description.operations()) {
      repeats |= operation.role() == RELEASE && isOfBuffers(operation.owner());
    }
    return repeats;
  }

  private static boolean isOfBuffers(String className) {
    return className.contains("netty.buffer.") || className.endsWith("netty.util.ReferenceCounted");
  }

  public static PoolDescription buffers(String root) {
    ReferenceCount.Builder count = new ReferenceCount.Builder(root + "buffer.ByteBuf");
    addCounts(count, root + "buffer.");
    addOwners(count, root + "buffer.");
    addWrappers(count, root);
    addGamesCalls(count, root);
    return PoolDescription.of(root + COUNTED_BUFFER)
        .referenceCount(count.build())
        .pooling(root + COUNTED_BUFFER, root + "buffer.AbstractDerivedByteBuf")
        .build();
  }

  /**
   * Unpooled heap buffers and wrapped memory need no release, so they are created, not acquired.
   */
  private static void addCounts(ReferenceCount.Builder count, String buffer) {
    String unpooled = buffer + "UnpooledByteBufAllocator$InstrumentedUnpooled";
    String adaptive = buffer + "AdaptivePoolingAllocator$AdaptiveByteBuf";
    count
        .in(buffer + "AbstractReferenceCountedByteBuf", Action.ACQUIRE, "resetRefCnt")
        .in(buffer + "AbstractReferenceCountedByteBuf", Action.SET, "setRefCnt(I)")
        .in(buffer + "AbstractReferenceCountedByteBuf", Action.RETAIN, "retain")
        .in(buffer + "AbstractReferenceCountedByteBuf", Action.RELEASE, "release")
        .in(buffer + "UnpooledHeapByteBuf", Action.CREATE, "<init>")
        .in(buffer + "UnpooledDirectByteBuf", Action.CREATE, "<init>")
        .in(buffer + "UnpooledUnsafeDirectByteBuf", Action.CREATE, "<init>")
        .in(buffer + "UnreleasableByteBuf", Action.CONSTANT, "<init>(L")
        .in(unpooled + "DirectByteBuf", Action.ACQUIRE, "<init>")
        .in(unpooled + "UnsafeDirectByteBuf", Action.ACQUIRE, "<init>")
        .in(unpooled + "UnsafeNoCleanerDirectByteBuf", Action.ACQUIRE, "<init>")
        .in(buffer + "AbstractByteBuf", Action.CHECK, "ensureAccessible")
        .in(buffer + "AbstractPooledDerivedByteBuf", Action.CHECK, "unwrap")
        .in(adaptive, Action.CHECK, "rootParent")
        .in(adaptive, Action.SIZE, "length")
        .in(buffer + "PooledByteBuf", Action.SIZE, "length")
        .in(buffer + "UnpooledDirectByteBuf", Action.SIZE, "capacity");
  }

  /** A pooled slice or duplicate has a count of its own, and so has a composite. */
  private static void addOwners(ReferenceCount.Builder count, String buffer) {
    String allocator = 'L' + buffer.replace('.', '/') + "ByteBufAllocator;";
    count
        .in(buffer + "AbstractPooledDerivedByteBuf", Action.OWNER, "init", "deallocate")
        .in(buffer + "CompositeByteBuf", Action.CREATE, "<init>(" + allocator + "ZII)")
        .in(buffer + "CompositeByteBuf", Action.ADOPT, "newComponent")
        .in(buffer + "CompositeByteBuf$Component", Action.OWNER, "free");
  }

  private static void addWrappers(ReferenceCount.Builder count, String root) {
    String buffer = root + "buffer.";
    String http = root + "handler.codec.http.";
    count
        .in(buffer + "AbstractDerivedByteBuf", Action.RETAIN_VIEW, "retain")
        .in(buffer + "AbstractDerivedByteBuf", Action.RELEASE_VIEW, "release")
        .in(buffer + "AbstractUnpooledSlicedByteBuf", Action.CONTENT, "buffer")
        .in(buffer + "DuplicatedByteBuf", Action.CONTENT, "buffer")
        .in(buffer + "ReadOnlyByteBuf", Action.CONTENT, "buffer")
        .in(
            buffer + "AbstractPooledDerivedByteBuf$PooledNonRetainedSlicedByteBuf",
            Action.CONTENT,
            "referenceCountDelegate")
        .in(
            buffer + "AbstractPooledDerivedByteBuf$PooledNonRetainedDuplicateByteBuf",
            Action.CONTENT,
            "referenceCountDelegate")
        .in(buffer + "SwappedByteBuf", Action.CONTENT, "buf")
        .in(buffer + "WrappedByteBuf", Action.CONTENT, "buf")
        .in(buffer + "WrappedCompositeByteBuf", Action.CONTENT, "wrapped")
        .in(buffer + "DefaultByteBufHolder", Action.CONTENT, "data")
        .in(root + "handler.codec.ReplayingDecoderByteBuf", Action.CONTENT, "buffer")
        .in(root + "channel.DefaultAddressedEnvelope", Action.CONTENT, "message")
        .in(http + "DefaultHttpContent", Action.CONTENT, "content")
        .in(http + "DefaultFullHttpRequest", Action.CONTENT, "content")
        .in(http + "DefaultFullHttpResponse", Action.CONTENT, "content")
        .in(http + "HttpObjectAggregator$AggregatedFullHttpMessage", Action.CONTENT, "content");
  }

  /** A library's method that returns a buffer, and is not a buffer's own, is a facade anyway. */
  private static void addGamesCalls(ReferenceCount.Builder count, String root) {
    String channel = root + "channel.";
    String codec = root + "handler.codec.";
    count
        .in(root + "util.ReferenceCounted", Action.FACADE, "retain", "release", "copy")
        .in(root + "util.ReferenceCounted", Action.FACADE, "retainedSlice", "retainedDuplicate")
        .in(root + "buffer.ByteBuf", Action.FACADE, "readRetainedSlice", "readBytes(I)")
        .in(root + "buffer.CompositeByteBuf", Action.FACADE, "removeComponent", "removeComponents")
        .in(root + "util.ReferenceCountUtil", Action.FACADE, "retain", "release", "safeRelease")
        .in(channel + "ChannelOutboundInvoker", Action.CONSUMER, "write", "writeAndFlush")
        .in(channel + "ChannelInboundInvoker", Action.CONSUMER, "fireChannelRead")
        .in(channel + "group.ChannelGroup", Action.CONSUMER, "write", "writeAndFlush")
        .in(channel + "ChannelInboundHandler", Action.HANDLER, "channelRead")
        .in(channel + "ChannelOutboundHandler", Action.HANDLER, "write")
        .in(channel + "SimpleChannelInboundHandler", Action.HANDLER, "channelRead0")
        .in(codec + "ByteToMessageDecoder", Action.HANDLER, "decode")
        .in(codec + "ByteToMessageCodec", Action.HANDLER, "decode", "encode")
        .in(codec + "MessageToByteEncoder", Action.HANDLER, "encode")
        .in(codec + "MessageToMessageDecoder", Action.HANDLER, "decode")
        .in(codec + "MessageToMessageEncoder", Action.HANDLER, "encode")
        .in(codec + "MessageToMessageCodec", Action.HANDLER, "decode", "encode");
  }
}
