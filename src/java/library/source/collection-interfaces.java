package java.util;

public interface Collection<E> extends Iterable<E> {
  int size();
  boolean isEmpty();
  boolean contains(Object item);
  Iterator<E> iterator();
  Object[] toArray();
  <T> T[] toArray(T[] array);
  boolean add(E item);
  boolean remove(Object item);
  boolean containsAll(Collection<?> items);
  boolean addAll(Collection<? extends E> items);
  boolean removeAll(Collection<?> items);
  boolean retainAll(Collection<?> items);
  void clear();
  default<T> T[] toArray(IntFunction<T[]> generator) { return toArray(generator.apply(0)); }
  default boolean removeIf(Predicate<? super E> filter) {
    boolean changed = false;
    for (Iterator<E> items = iterator(); items.hasNext();) {
      if (filter.test(items.next())) {
        items.remove();
        changed = true;
      }
    }
    return changed;
  }
  default Stream<E> stream() { return StreamSupport.stream(spliterator(), false); }
  default Spliterator<E> spliterator() { return new IterableSpliterator<>(this); }
}

public interface Deque<E> extends Queue<E> {
  void addFirst(E item);
  void addLast(E item);
  E pollFirst();
  E pollLast();
  E peekFirst();
  E peekLast();
  Iterator<E> descendingIterator();
  default boolean offerFirst(E item) {
    addFirst(item);
    return true;
  }
  default boolean offerLast(E item) {
    addLast(item);
    return true;
  }
  default E removeFirst() {
    getFirst();
    return pollFirst();
  }
  default E removeLast() {
    getLast();
    return pollLast();
  }
  default E getFirst() {
    if (isEmpty()) throw new NoSuchElementException();
    return peekFirst();
  }
  default E getLast() {
    if (isEmpty()) throw new NoSuchElementException();
    return peekLast();
  }
  default boolean offer(E item) { return offerLast(item); }
  default E remove() { return removeFirst(); }
  default E poll() { return pollFirst(); }
  default E element() { return getFirst(); }
  default E peek() { return peekFirst(); }
  default void push(E item) { addFirst(item); }
  default E pop() { return removeFirst(); }
  default boolean removeFirstOccurrence(Object item) { return remove(item); }
  default boolean removeLastOccurrence(Object item) {
    return AbstractCollection.removeFrom(descendingIterator(), item);
  }
}

public interface Enumeration<E> {
  boolean hasMoreElements();
  E nextElement();
}

public interface Iterator<E> {
  boolean hasNext();
  E next();
  default void remove() { throw new UnsupportedOperationException("remove"); }
  default void forEachRemaining(Consumer<? super E> action) {
    while (hasNext()) action.accept(next());
  }
}

public interface List<E> extends Collection<E> {
  E get(int index);
  E set(int index, E item);
  void add(int index, E item);
  E remove(int index);
  boolean addAll(int index, Collection<? extends E> items);
  int indexOf(Object item);
  int lastIndexOf(Object item);
  ListIterator<E> listIterator();
  ListIterator<E> listIterator(int index);
  List<E> subList(int from, int to);
  default void replaceAll(UnaryOperator<E> operator) {
    for (ListIterator<E> items = listIterator(); items.hasNext();)
      items.set(operator.apply(items.next()));
  }
  default void sort(Comparator<? super E> order) {
    Object[] sorted = toArray();
    Arrays.sort(sorted, (Comparator<Object>) order);
    ListIterator<E> items = listIterator();
    for (Object item : sorted) {
      items.next();
      items.set((E) item);
    }
  }
  static <E> List<E> of(E item) { return copyOf(Collections.singletonList(item)); }
  static <E> List<E> of(E... items) { return copyOf(Arrays.asList(items)); }
  static <E> List<E> copyOf(Collection<? extends E> items) {
    List<E> copy = new ArrayList<>(items);
    for (E item : copy) Objects.requireNonNull(item);
    return new ReadOnly.OfList<>(copy, true);
  }
}

public interface ListIterator<E> extends Iterator<E> {
  boolean hasPrevious();
  E previous();
  int nextIndex();
  int previousIndex();
  void remove();
  void set(E item);
  void add(E item);
}

public interface Map<K, V> {
  int size();
  boolean isEmpty();
  boolean containsKey(Object key);
  boolean containsValue(Object value);
  V get(Object key);
  V put(K key, V value);
  V remove(Object key);
  void putAll(Map<? extends K, ? extends V> other);
  void clear();
  Set<K> keySet();
  Collection<V> values();
  Set<Map.Entry<K, V>> entrySet();
  interface Entry<K, V> {
    K getKey();
    V getValue();
    V setValue(V value);
    static <K extends Comparable<? super K>, V> Comparator<Map.Entry<K, V>> comparingByKey() {
      return (a, b) -> a.getKey().compareTo(b.getKey());
    }
    static <K, V extends Comparable<? super V>> Comparator<Map.Entry<K, V>> comparingByValue() {
      return (a, b) -> a.getValue().compareTo(b.getValue());
    }
    static <K, V> Comparator<Map.Entry<K, V>> comparingByKey(Comparator<? super K> order) {
      return (a, b) -> order.compare(a.getKey(), b.getKey());
    }
    static <K, V> Comparator<Map.Entry<K, V>> comparingByValue(Comparator<? super V> order) {
      return (a, b) -> order.compare(a.getValue(), b.getValue());
    }
  }
  default V getOrDefault(Object key, V fallback) {
    V value = get(key);
    return value != null || containsKey(key) ? value : fallback;
  }
  default void forEach(BiConsumer<? super K, ? super V> action) {
    for (Map.Entry<K, V> entry : entrySet()) action.accept(entry.getKey(), entry.getValue());
  }
  default void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
    for (Map.Entry<K, V> entry : entrySet())
      entry.setValue(function.apply(entry.getKey(), entry.getValue()));
  }
  default V putIfAbsent(K key, V value) {
    V old = get(key);
    return old == null ? put(key, value) : old;
  }
  default boolean remove(Object key, Object value) {
    if (!containsKey(key) || !Objects.equals(get(key), value)) return false;
    remove(key);
    return true;
  }
  default boolean replace(K key, V old, V value) {
    if (!containsKey(key) || !Objects.equals(get(key), old)) return false;
    put(key, value);
    return true;
  }
  default V replace(K key, V value) { return containsKey(key) ? put(key, value) : null; }
  default V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
    V value = get(key);
    if (value != null) return value;
    value = function.apply(key);
    if (value != null) put(key, value);
    return value;
  }
  default V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
    return get(key) == null ? null : compute(key, function);
  }
  default V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
    V value = function.apply(key, get(key));
    if (value == null)
      remove(key);
    else
      put(key, value);
    return value;
  }
  default V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
    Objects.requireNonNull(value);
    V old = get(key);
    if (old != null) value = function.apply(old, value);
    if (value == null)
      remove(key);
    else
      put(key, value);
    return value;
  }
  static <K, V> Map<K, V> of() { return ReadOnly.mapOf(); }
  static <K, V> Map<K, V> of(K k1, V v1) { return ReadOnly.mapOf(k1, v1); }
  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2) { return ReadOnly.mapOf(k1, v1, k2, v2); }
  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3) {
    return ReadOnly.mapOf(k1, v1, k2, v2, k3, v3);
  }
  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4) {
    return ReadOnly.mapOf(k1, v1, k2, v2, k3, v3, k4, v4);
  }
  static <K, V> Map<K, V> of(K k1, V v1, K k2, V v2, K k3, V v3, K k4, V v4, K k5, V v5) {
    return ReadOnly.mapOf(k1, v1, k2, v2, k3, v3, k4, v4, k5, v5);
  }
  static <K, V> Map<K, V> ofEntries(Map.Entry<? extends K, ? extends V>... entries) {
    List<Object> pairs = new ArrayList<>();
    for (Map.Entry<? extends K, ? extends V> entry : entries) {
      pairs.add(entry.getKey());
      pairs.add(entry.getValue());
    }
    return ReadOnly.mapOf(pairs.toArray());
  }
  static <K, V> Map.Entry<K, V> entry(K key, V value) {
    return new AbstractMap.SimpleImmutableEntry<>(
        Objects.requireNonNull(key), Objects.requireNonNull(value));
  }
}

public interface NavigableMap<K, V> extends SortedMap<K, V> {
  Map.Entry<K, V> lowerEntry(K key);
  K lowerKey(K key);
  Map.Entry<K, V> floorEntry(K key);
  K floorKey(K key);
  Map.Entry<K, V> ceilingEntry(K key);
  K ceilingKey(K key);
  Map.Entry<K, V> higherEntry(K key);
  K higherKey(K key);
  Map.Entry<K, V> firstEntry();
  Map.Entry<K, V> lastEntry();
  Map.Entry<K, V> pollFirstEntry();
  Map.Entry<K, V> pollLastEntry();
  NavigableMap<K, V> descendingMap();
  NavigableSet<K> navigableKeySet();
  NavigableSet<K> descendingKeySet();
  NavigableMap<K, V> subMap(K from, boolean withFrom, K to, boolean withTo);
  NavigableMap<K, V> headMap(K to, boolean inclusive);
  NavigableMap<K, V> tailMap(K from, boolean inclusive);
}

public interface NavigableSet<E> extends SortedSet<E> {
  E lower(E item);
  E floor(E item);
  E ceiling(E item);
  E higher(E item);
  E pollFirst();
  E pollLast();
  NavigableSet<E> descendingSet();
  Iterator<E> descendingIterator();
  NavigableSet<E> subSet(E from, boolean withFrom, E to, boolean withTo);
  NavigableSet<E> headSet(E to, boolean inclusive);
  NavigableSet<E> tailSet(E from, boolean inclusive);
}

public interface Queue<E> extends Collection<E> {
  boolean offer(E item);
  E remove();
  E poll();
  E element();
  E peek();
}

public interface RandomAccess {}

public interface Set<E> extends Collection<E> {
  static <E> Set<E> of(E item) { return copyOf(Collections.singletonList(item)); }
  static <E> Set<E> of(E... items) {
    Set<E> seen = new HashSet<>();
    for (E item : items) {
      if (!seen.add(item)) throw new IllegalArgumentException("duplicate element: " + item);
    }
    return copyOf(Arrays.asList(items));
  }
  /** The JDK shuffles such a set anew in each run, so any order is one of its orders. */
  static <E> Set<E> copyOf(Collection<? extends E> items) {
    return new ReadOnly.OfSet<>(new LinkedHashSet<E>(List.copyOf(items)), true);
  }
}

public interface SortedMap<K, V> extends Map<K, V> {
  Comparator<? super K> comparator();
  SortedMap<K, V> subMap(K from, K to);
  SortedMap<K, V> headMap(K to);
  SortedMap<K, V> tailMap(K from);
  K firstKey();
  K lastKey();
}

public interface SortedSet<E> extends Set<E> {
  Comparator<? super E> comparator();
  SortedSet<E> subSet(E from, E to);
  SortedSet<E> headSet(E to);
  SortedSet<E> tailSet(E from);
  E first();
  E last();
}
