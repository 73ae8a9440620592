package java.util.concurrent;

public enum TimeUnit {
  NANOSECONDS(1),
  MICROSECONDS(1000),
  MILLISECONDS(1000000),
  SECONDS(1000000000),
  MINUTES(60000000000L),
  HOURS(3600000000000L),
  DAYS(86400000000000L);
  private final long nanos;
  TimeUnit(long nanos) { this.nanos = nanos; }
  public long convert(long amount, TimeUnit from) {
    if (from.nanos <= nanos) return amount / (nanos / from.nanos);
    long ratio = from.nanos / nanos, most = Long.MAX_VALUE / ratio;
    return amount > most ? Long.MAX_VALUE : amount < -most ? Long.MIN_VALUE : amount * ratio;
  }
  public long toNanos(long amount) { return NANOSECONDS.convert(amount, this); }
  public long toMicros(long amount) { return MICROSECONDS.convert(amount, this); }
  public long toMillis(long amount) { return MILLISECONDS.convert(amount, this); }
  public long toSeconds(long amount) { return SECONDS.convert(amount, this); }
  public long toMinutes(long amount) { return MINUTES.convert(amount, this); }
  public long toHours(long amount) { return HOURS.convert(amount, this); }
  public long toDays(long amount) { return DAYS.convert(amount, this); }
}

package java.util.concurrent.atomic;

public class AtomicBoolean {
  private boolean value;
  public AtomicBoolean() {}
  public AtomicBoolean(boolean value) { this.value = value; }
  public final boolean get() { return value; }
  public final void set(boolean value) { this.value = value; }
  public final boolean getAndSet(boolean next) {
    boolean old = value;
    value = next;
    return old;
  }
  public final boolean compareAndSet(boolean expected, boolean next) {
    if (value != expected) return false;
    value = next;
    return true;
  }
  public String toString() { return String.valueOf(value); }
}

public class AtomicInteger extends Number {
  private int value;
  public AtomicInteger() {}
  public AtomicInteger(int value) { this.value = value; }
  public final int get() { return value; }
  public final void set(int value) { this.value = value; }
  public final int getAndSet(int next) {
    int old = value;
    value = next;
    return old;
  }
  public final boolean compareAndSet(int expected, int next) {
    if (value != expected) return false;
    value = next;
    return true;
  }
  public final int incrementAndGet() { return ++value; }
  public final int getAndIncrement() { return value++; }
  public final int decrementAndGet() { return --value; }
  public final int getAndDecrement() { return value--; }
  public final int addAndGet(int delta) { return value += delta; }
  public final int getAndAdd(int delta) { return getAndSet(value + delta); }
  public int intValue() { return (int) value; }
  public long longValue() { return value; }
  public float floatValue() { return value; }
  public double doubleValue() { return value; }
  public String toString() { return String.valueOf(value); }
}

public class AtomicLong extends Number {
  private long value;
  public AtomicLong() {}
  public AtomicLong(long value) { this.value = value; }
  public final long get() { return value; }
  public final void set(long value) { this.value = value; }
  public final long getAndSet(long next) {
    long old = value;
    value = next;
    return old;
  }
  public final boolean compareAndSet(long expected, long next) {
    if (value != expected) return false;
    value = next;
    return true;
  }
  public final long incrementAndGet() { return ++value; }
  public final long getAndIncrement() { return value++; }
  public final long decrementAndGet() { return --value; }
  public final long getAndDecrement() { return value--; }
  public final long addAndGet(long delta) { return value += delta; }
  public final long getAndAdd(long delta) { return getAndSet(value + delta); }
  public int intValue() { return (int) value; }
  public long longValue() { return value; }
  public float floatValue() { return value; }
  public double doubleValue() { return value; }
  public String toString() { return String.valueOf(value); }
}

public class AtomicReference<V> {
  private V value;
  public AtomicReference() {}
  public AtomicReference(V value) { this.value = value; }
  public final V get() { return value; }
  public final void set(V value) { this.value = value; }
  public final V getAndSet(V next) {
    V old = value;
    value = next;
    return old;
  }
  public final boolean compareAndSet(V expected, V next) {
    if (value != expected) return false;
    value = next;
    return true;
  }
  public String toString() { return String.valueOf(value); }
}
