package java.util;

/** Asks for its iterator only at the first element, as a stream does. */
final class IterableSpliterator<T> implements Spliterator<T> {
  private final Iterable<T> source;
  private Iterator<T> items;
  public IterableSpliterator(Iterable<T> source) { this.source = source; }
  public boolean tryAdvance(Consumer<? super T> action) {
    if (items == null) items = source.iterator();
    if (!items.hasNext()) return false;
    action.accept(items.next());
    return true;
  }
  public long getExactSizeIfKnown() {
    return source instanceof Collection ? ((Collection<T>) source).size() : -1;
  }
}

public interface Spliterator<T> {
  boolean tryAdvance(Consumer<? super T> action);
  long getExactSizeIfKnown();
  default void forEachRemaining(Consumer<? super T> action) {
    while (tryAdvance(action)) {
    }
  }
}

package java.util.stream;

/** A sequential stream. Each stage pulls one element at a time from the stage before it. */
public final class Stream<T> implements AutoCloseable {
  /** What `source` gives when it has no more, and at every call after that. */
  private static final Object END = new Object();
  private static final long UNKNOWN = -1;
  private final Supplier<Object> source;
  /**
   * The number of elements if it is known without running the stages, or else -1. count() then
   * runs none.
   */
  private final LongSupplier size;
  private boolean used;
  private Stream(Supplier<Object> source, LongSupplier size) {
    this.source = source;
    this.size = size;
  }
  private Stream(Supplier<Object> source) { this(source, () -> UNKNOWN); }
  private Supplier<Object> take() {
    if (used) throw new IllegalStateException("stream has already been operated upon or closed");
    used = true;
    return source;
  }
  static <T> Stream<T> indexed(long count, LongFunction<T> element) {
    long[] next = {0};
    return new Stream<T>(() -> next[0] < count ? element.apply(next[0]++) : END, () -> count);
  }
  static <T> Stream<T> from(Spliterator<T> items) {
    Object[] slot = new Object[1];
    Consumer<T> keep = item -> slot[0] = item;
    return new Stream<T>(
        () -> items.tryAdvance(keep) ? slot[0] : END, () -> items.getExactSizeIfKnown());
  }
  public static <T> Stream<T> empty() { return new Stream<T>(() -> END, () -> 0); }
  public static <T> Stream<T> of(T item) { return Stream.<T>indexed(1, i -> item); }
  public static <T> Stream<T> of(T... items) { return Arrays.stream(items); }
  public static <T> Stream<T> ofNullable(T item) {
    return Stream.<T>indexed(item == null ? 0 : 1, i -> item);
  }
  public static <T> Stream<T> generate(Supplier<? extends T> supplier) {
    return new Stream<T>(() -> supplier.get());
  }
  public static <T> Stream<T> iterate(T seed, UnaryOperator<T> next) {
    Object[] last = {END};
    return new Stream<T>(() -> last[0] = last[0] == END ? seed : next.apply((T) last[0]));
  }
  public static <T> Stream<T> iterate(T seed, Predicate<? super T> goesOn, UnaryOperator<T> next) {
    return Stream.<T>iterate(seed, next).takeWhile(goesOn);
  }
  public static <T> Stream<T> concat(Stream<? extends T> a, Stream<? extends T> b) {
    Supplier<Object> first = a.take(), second = b.take();
    return new Stream<T>(
        ()
            -> {
          Object item = first.get();
          return item != END ? item : second.get();
        },
        ()
            -> a.size.getAsLong() < 0 || b.size.getAsLong() < 0
            ? -1
            : a.size.getAsLong() + b.size.getAsLong());
  }
  public Stream<T> filter(Predicate<? super T> test) {
    Supplier<Object> in = take();
    return new Stream<T>(() -> {
      Object item = in.get();
      while (item != END && !test.test((T) item)) item = in.get();
      return item;
    });
  }
  public <R> Stream<R> map(Function<? super T, ? extends R> function) {
    Supplier<Object> in = take();
    return new Stream<R>(() -> {
      Object item = in.get();
      return item == END ? END : function.apply((T) item);
    }, size);
  }
  public <R> Stream<R> flatMap(Function<? super T, ? extends Stream<? extends R>> function) {
    Supplier<Object> in = take();
    return new Stream<R>(new Supplier<Object>() {
      private Supplier<Object> inner;
      public Object get() {
        while (true) {
          Object item = inner == null ? END : inner.get();
          if (item != END || (item = in.get()) == END) return item;
          Stream<?> part = function.apply((T) item);
          inner = part == null ? null : part.take();
        }
      }
    });
  }
  public IntStream mapToInt(ToIntFunction<? super T> function) {
    return new IntStream(this.<Integer>map(item -> function.applyAsInt(item)));
  }
  public IntStream flatMapToInt(Function<? super T, ? extends IntStream> function) {
    return new IntStream(this.<Integer>flatMap(item -> {
      IntStream part = function.apply(item);
      return part == null ? null : part.boxed();
    }));
  }
  public LongStream mapToLong(ToLongFunction<? super T> function) {
    return new LongStream(this.<Long>map(item -> function.applyAsLong(item)));
  }
  public LongStream flatMapToLong(Function<? super T, ? extends LongStream> function) {
    return new LongStream(this.<Long>flatMap(item -> {
      LongStream part = function.apply(item);
      return part == null ? null : part.boxed();
    }));
  }
  public DoubleStream mapToDouble(ToDoubleFunction<? super T> function) {
    return new DoubleStream(this.<Double>map(item -> function.applyAsDouble(item)));
  }
  public DoubleStream flatMapToDouble(Function<? super T, ? extends DoubleStream> function) {
    return new DoubleStream(this.<Double>flatMap(item -> {
      DoubleStream part = function.apply(item);
      return part == null ? null : part.boxed();
    }));
  }

  public Stream<T> peek(Consumer<? super T> action) {
    return this.<T>map(item -> {
      action.accept(item);
      return item;
    });
  }
  public Stream<T> distinct() {
    Set<T> seen = new HashSet<>();
    return filter(item -> seen.add(item));
  }
  public Stream<T> sorted() { return sorted((a, b) -> ((Comparable<Object>) a).compareTo(b)); }
  public Stream<T> sorted(Comparator<? super T> order) {
    Stream<T> in = new Stream<T>(take());
    return new Stream<T>(new Supplier<Object>() {
      private Iterator<T> sorted;
      public Object get() {
        if (sorted == null) {
          List<T> all = in.drain();
          all.sort(order);
          sorted = all.iterator();
        }
        return sorted.hasNext() ? sorted.next() : END;
      }
    }, size);
  }
  public Stream<T> limit(long count) {
    if (count < 0) throw new IllegalArgumentException(Long.toString(count));
    Supplier<Object> in = take();
    long[] left = {count};
    return new Stream<T>(
        () -> left[0]-- > 0 ? in.get() : END, () -> Math.min(size.getAsLong(), count));
  }
  public Stream<T> skip(long count) {
    if (count < 0) throw new IllegalArgumentException(Long.toString(count));
    long[] left = {count};
    return new Stream<T>(filter(item -> left[0]-- <= 0).source,
        () -> size.getAsLong() < 0 ? -1 : Math.max(0, size.getAsLong() - count));
  }
  public Stream<T> takeWhile(Predicate<? super T> test) {
    Supplier<Object> in = take();
    boolean[] over = {false};
    return new Stream<T>(() -> {
      Object item = over[0] ? END : in.get();
      over[0] = item == END || !test.test((T) item);
      return over[0] ? END : item;
    });
  }
  public Stream<T> dropWhile(Predicate<? super T> test) {
    boolean[] begun = {false};
    return filter(item -> begun[0] || (begun[0] = !test.test(item)));
  }
  public Stream<T> sequential() { return this; }
  public boolean isParallel() { return false; }
  public void close() { used = true; }
  public void forEach(Consumer<? super T> action) {
    Supplier<Object> in = take();
    for (Object item = in.get(); item != END; item = in.get()) action.accept((T) item);
  }
  public void forEachOrdered(Consumer<? super T> action) { forEach(action); }
  private List<T> drain() {
    List<T> all = new ArrayList<>();
    forEach(item -> all.add(item));
    return all;
  }
  public List<T> toList() { return Collections.unmodifiableList(drain()); }
  public Object[] toArray() { return drain().toArray(); }
  public <A> A[] toArray(IntFunction<A[]> generator) {
    List<T> all = drain();
    return all.toArray(generator.apply(all.size()));
  }
  public Iterator<T> iterator() {
    Supplier<Object> in = take();
    return new Iterator<T>() {
      private Object ahead = END;
      public boolean hasNext() {
        if (ahead == END) ahead = in.get();
        return ahead != END;
      }
      public T next() {
        if (!hasNext()) throw new NoSuchElementException();
        Object item = ahead;
        ahead = END;
        return (T) item;
      }
    };
  }
  private static Object fold(Object result, Supplier<Object> in, BiFunction<?, ?, ?> function) {
    for (Object item = in.get(); item != END; item = in.get())
      result = ((BiFunction<Object, Object, Object>) function).apply(result, item);
    return result;
  }
  public T reduce(T identity, BinaryOperator<T> operator) {
    return (T) fold(identity, take(), operator);
  }
  public <U> U reduce(
      U identity, BiFunction<U, ? super T, U> accumulator, BinaryOperator<U> combiner) {
    return (U) fold(identity, take(), accumulator);
  }
  public Optional<T> reduce(BinaryOperator<T> operator) {
    Supplier<Object> in = take();
    Object first = in.get();
    return first == END ? Optional.<T>empty() : Optional.<T>of((T) fold(first, in, operator));
  }
  public <R> R collect(
      Supplier<R> supplier, BiConsumer<R, ? super T> accumulator, BiConsumer<R, R> combiner) {
    R result = supplier.get();
    forEach(item -> accumulator.accept(result, item));
    return result;
  }
  public <R, A> R collect(Collector<? super T, A, R> collector) {
    A state = this.<A>collect(collector.supplier(), collector.accumulator(), null);
    return collector.finisher().apply(state);
  }
  public Optional<T> min(Comparator<? super T> order) {
    return reduce(BinaryOperator.<T>minBy(order));
  }
  public Optional<T> max(Comparator<? super T> order) {
    return reduce(BinaryOperator.<T>maxBy(order));
  }
  public long count() {
    Supplier<Object> in = take();
    long count = size.getAsLong();
    if (count < 0) {
      for (count = 0; in.get() != END;) count++;
    }
    return count;
  }
  public boolean anyMatch(Predicate<? super T> test) { return filter(test).source.get() != END; }
  public boolean allMatch(Predicate<? super T> test) { return !anyMatch(item -> !test.test(item)); }
  public boolean noneMatch(Predicate<? super T> test) { return !anyMatch(test); }
  public Optional<T> findFirst() {
    Object first = take().get();
    return first == END ? Optional.<T>empty() : Optional.<T>of((T) first);
  }
  public Optional<T> findAny() { return findFirst(); }
}

public final class StreamSupport {
  private StreamSupport() {}
  public static <T> Stream<T> stream(Spliterator<T> items, boolean parallel) {
    if (parallel) throw Vm.refuse("StreamSupport.stream(..., true)");
    return Stream.<T>from(items);
  }
}
