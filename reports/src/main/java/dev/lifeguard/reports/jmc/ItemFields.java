package dev.lifeguard.reports.jmc;

import dev.lifeguard.reports.reading.AllocationSample;
import dev.lifeguard.reports.reading.EventFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmc.common.IMCFrame;
import org.openjdk.jmc.common.IMCMethod;
import org.openjdk.jmc.common.IMCStackTrace;
import org.openjdk.jmc.common.IMCThread;
import org.openjdk.jmc.common.IMCType;
import org.openjdk.jmc.common.item.IAccessorKey;
import org.openjdk.jmc.common.item.IItem;
import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.common.item.IItemIterable;
import org.openjdk.jmc.common.item.IMemberAccessor;
import org.openjdk.jmc.common.item.IType;
import org.openjdk.jmc.common.item.ItemFilters;
import org.openjdk.jmc.common.unit.IQuantity;
import org.openjdk.jmc.common.unit.UnitLookup;

/** An event as Mission Control's parser read it. */
record ItemFields(String type, Map<String, IMemberAccessor<?, IItem>> accessors, IItem item)
    implements EventFields {

  /** Those of the items that a report is made from. */
  static Iterable<EventFields> of(IItemCollection items) {
    IItemCollection wanted = items.apply(ItemFilters.type(TYPES));
    return () -> wanted.stream().flatMap(ItemFields::ofOneType).iterator();
  }

  private static Stream<EventFields> ofOneType(IItemIterable items) {
    IType<IItem> type = items.getType();
    Map<String, IMemberAccessor<?, IItem>> accessors = new HashMap<>();
    for (IAccessorKey<?> key : type.getAccessorKeys().keySet()) {
      accessors.put(key.getIdentifier(), type.getAccessor(key));
    }
    return items.stream().map(item -> new ItemFields(type.getIdentifier(), accessors, item));
  }

  @Override
  public @Nullable String text(String field) {
    Object value = value(field);
    return value == null || value instanceof String ? (String) value : Long.toString(number(field));
  }

  @Override
  public long number(String field) {
    Object value = value(field);
    if (value instanceof IQuantity quantity) {
      return quantity.longValue();
    }
    return value instanceof Number number ? number.longValue() : 0;
  }

  @Override
  public boolean flag(String field) {
    return Boolean.TRUE.equals(value(field));
  }

  @Override
  public long nanos(String field) {
    if (!(value(field) instanceof IQuantity time)) {
      return 0;
    }
    boolean timestamp = time.getType().equals(UnitLookup.TIMESTAMP);
    return time.clampedLongValueIn(timestamp ? UnitLookup.EPOCH_NS : UnitLookup.NANOSECOND);
  }

  @Override
  public @Nullable AllocationSample allocationSample() {
    if (!(value("eventThread") instanceof IMCThread thread)
        || !(value("objectClass") instanceof IMCType allocated)) {
      return null;
    }
    List<AllocationSample.Frame> frames = new ArrayList<>();
    if (value("stackTrace") instanceof IMCStackTrace stack) {
      for (IMCFrame frame : stack.getFrames()) {
        IMCMethod method = frame.getMethod();
        frames.add(
            new AllocationSample.Frame(
                method.getType().getFullName(),
                method.getMethodName(),
                Objects.requireNonNullElse(frame.getFrameLineNumber(), 0)));
      }
    }
    return new AllocationSample(
        Objects.requireNonNullElse(thread.getThreadId(), 0L),
        Objects.requireNonNullElse(thread.getThreadName(), ""),
        allocated.getFullName(),
        frames);
  }

  private @Nullable Object value(String field) {
    IMemberAccessor<?, IItem> accessor = accessors.get(field);
    return accessor == null ? null : accessor.getMember(item);
  }
}
