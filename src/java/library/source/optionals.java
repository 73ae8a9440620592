package java.util;

public class DoubleSummaryStatistics implements DoubleConsumer {
  private long count;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  // Kahan's compensated sum, and the plain one, which tells infinity from NaN.
  private double sum, excess, plainSum;
  private void add(double value) {
    double part = value - excess;
    double next = sum + part;
    excess = (next - sum) - part;
    sum = next;
  }
  public final double getSum() {
    double total = sum - excess;
    return total != total && Double.isInfinite(plainSum) ? plainSum : total;
  }
  public DoubleSummaryStatistics() {}
  public void accept(double value) {
    count++;
    add(value);
    plainSum += value;
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  public void combine(DoubleSummaryStatistics other) {
    count += other.count;
    add(other.sum);
    add(-other.excess);
    plainSum += other.plainSum;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
  }
  public final long getCount() { return count; }
  public final double getMin() { return min; }
  public final double getMax() { return max; }
  public final double getAverage() { return count == 0 ? 0 : getSum() / count; }
  public String toString() {
    return String.format("DoubleSummaryStatistics{count=%d, sum=%f, min=%f, average=%f, max=%f}",
        count, getSum(), min, getAverage(), max);
  }
}

public class IntSummaryStatistics implements IntConsumer {
  private long count;
  private int min = Integer.MAX_VALUE;
  private int max = Integer.MIN_VALUE;
  private long sum;
  public final long getSum() { return sum; }
  public IntSummaryStatistics() {}
  public void accept(int value) {
    count++;
    sum += value;
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  public void combine(IntSummaryStatistics other) {
    count += other.count;
    sum += other.sum;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
  }
  public final long getCount() { return count; }
  public final int getMin() { return min; }
  public final int getMax() { return max; }
  public final double getAverage() { return count == 0 ? 0 : (double) getSum() / count; }
  public String toString() {
    return String.format("IntSummaryStatistics{count=%d, sum=%d, min=%d, average=%f, max=%d}",
        count, getSum(), min, getAverage(), max);
  }
}

public class LongSummaryStatistics implements LongConsumer {
  private long count;
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;
  private long sum;
  public final long getSum() { return sum; }
  public LongSummaryStatistics() {}
  public void accept(long value) {
    count++;
    sum += value;
    min = Math.min(min, value);
    max = Math.max(max, value);
  }
  public void combine(LongSummaryStatistics other) {
    count += other.count;
    sum += other.sum;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
  }
  public final long getCount() { return count; }
  public final long getMin() { return min; }
  public final long getMax() { return max; }
  public final double getAverage() { return count == 0 ? 0 : (double) getSum() / count; }
  public String toString() {
    return String.format("LongSummaryStatistics{count=%d, sum=%d, min=%d, average=%f, max=%d}",
        count, getSum(), min, getAverage(), max);
  }
}

public final class Optional<T> {
  private static final Optional<Object> EMPTY = new Optional<Object>(null);
  private final T value;
  private Optional(T value) { this.value = value; }
  public static <T> Optional<T> empty() { return (Optional<T>) EMPTY; }
  public static <T> Optional<T> of(T value) {
    return new Optional<T>(Objects.requireNonNull(value));
  }
  public static <T> Optional<T> ofNullable(T value) {
    return value == null ? Optional.<T>empty() : new Optional<T>(value);
  }
  public T get() {
    if (value == null) throw new NoSuchElementException("No value present");
    return value;
  }
  public boolean isPresent() { return value != null; }
  public boolean isEmpty() { return value == null; }
  public void ifPresent(Consumer<? super T> action) {
    if (value != null) action.accept(value);
  }
  public void ifPresentOrElse(Consumer<? super T> action, Runnable otherwise) {
    if (value != null)
      action.accept(value);
    else
      otherwise.run();
  }
  public Optional<T> filter(Predicate<? super T> test) {
    return value == null || test.test(value) ? this : Optional.<T>empty();
  }
  public <U> Optional<U> map(Function<? super T, ? extends U> function) {
    return value == null ? Optional.<U>empty() : Optional.<U>ofNullable(function.apply(value));
  }
  public <U> Optional<U> flatMap(Function<? super T, ? extends Optional<? extends U>> function) {
    if (value == null) return Optional.<U>empty();
    Optional<U> result = (Optional<U>) function.apply(value);
    return Objects.requireNonNull(result);
  }
  public Optional<T> or(Supplier<? extends Optional<? extends T>> other) {
    return value != null ? this : (Optional<T>) other.get();
  }
  public Stream<T> stream() { return Stream.<T>ofNullable(value); }
  public T orElse(T other) { return value != null ? value : other; }
  public T orElseGet(Supplier<? extends T> other) { return value != null ? value : other.get(); }
  public T orElseThrow() { return get(); }
  public <X extends Throwable> T orElseThrow(Supplier<? extends X> failure) throws X {
    if (value == null) throw failure.get();
    return value;
  }
  public boolean equals(Object other) {
    return other instanceof Optional && Objects.equals(value, ((Optional<?>) other).value);
  }
  public int hashCode() { return Objects.hashCode(value); }
  public String toString() { return value == null ? "Optional.empty" : "Optional[" + value + "]"; }
}

public final class OptionalDouble {
  private final Optional<Double> value;
  OptionalDouble(Optional<Double> value) { this.value = value; }
  public static OptionalDouble empty() { return new OptionalDouble(Optional.<Double>empty()); }
  public static OptionalDouble of(double value) {
    return new OptionalDouble(Optional.<Double>of(value));
  }
  public double getAsDouble() { return value.get(); }
  public double orElseThrow() { return value.get(); }
  public boolean isPresent() { return value.isPresent(); }
  public boolean isEmpty() { return value.isEmpty(); }
  public void ifPresent(DoubleConsumer action) {
    if (isPresent()) action.accept(value.get());
  }
  public double orElse(double other) { return isPresent() ? getAsDouble() : other; }
  public double orElseGet(DoubleSupplier other) {
    return isPresent() ? getAsDouble() : other.getAsDouble();
  }
  public <X extends Throwable> double orElseThrow(Supplier<? extends X> failure) throws X {
    if (isEmpty()) throw failure.get();
    return value.get();
  }
  public boolean equals(Object other) {
    return other instanceof OptionalDouble && value.equals(((OptionalDouble) other).value);
  }
  public int hashCode() { return value.hashCode(); }
  public String toString() {
    return isPresent() ? "OptionalDouble[" + value.get() + "]" : "OptionalDouble.empty";
  }
}

public final class OptionalInt {
  private final Optional<Integer> value;
  OptionalInt(Optional<Integer> value) { this.value = value; }
  public static OptionalInt empty() { return new OptionalInt(Optional.<Integer>empty()); }
  public static OptionalInt of(int value) { return new OptionalInt(Optional.<Integer>of(value)); }
  public int getAsInt() { return value.get(); }
  public int orElseThrow() { return value.get(); }
  public boolean isPresent() { return value.isPresent(); }
  public boolean isEmpty() { return value.isEmpty(); }
  public void ifPresent(IntConsumer action) {
    if (isPresent()) action.accept(value.get());
  }
  public int orElse(int other) { return isPresent() ? getAsInt() : other; }
  public int orElseGet(IntSupplier other) { return isPresent() ? getAsInt() : other.getAsInt(); }
  public <X extends Throwable> int orElseThrow(Supplier<? extends X> failure) throws X {
    if (isEmpty()) throw failure.get();
    return value.get();
  }
  public boolean equals(Object other) {
    return other instanceof OptionalInt && value.equals(((OptionalInt) other).value);
  }
  public int hashCode() { return value.hashCode(); }
  public String toString() {
    return isPresent() ? "OptionalInt[" + value.get() + "]" : "OptionalInt.empty";
  }
}

public final class OptionalLong {
  private final Optional<Long> value;
  OptionalLong(Optional<Long> value) { this.value = value; }
  public static OptionalLong empty() { return new OptionalLong(Optional.<Long>empty()); }
  public static OptionalLong of(long value) { return new OptionalLong(Optional.<Long>of(value)); }
  public long getAsLong() { return value.get(); }
  public long orElseThrow() { return value.get(); }
  public boolean isPresent() { return value.isPresent(); }
  public boolean isEmpty() { return value.isEmpty(); }
  public void ifPresent(LongConsumer action) {
    if (isPresent()) action.accept(value.get());
  }
  public long orElse(long other) { return isPresent() ? getAsLong() : other; }
  public long orElseGet(LongSupplier other) {
    return isPresent() ? getAsLong() : other.getAsLong();
  }
  public <X extends Throwable> long orElseThrow(Supplier<? extends X> failure) throws X {
    if (isEmpty()) throw failure.get();
    return value.get();
  }
  public boolean equals(Object other) {
    return other instanceof OptionalLong && value.equals(((OptionalLong) other).value);
  }
  public int hashCode() { return value.hashCode(); }
  public String toString() {
    return isPresent() ? "OptionalLong[" + value.get() + "]" : "OptionalLong.empty";
  }
}
