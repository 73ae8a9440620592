package java.util;

public class Collections {
  private static final Comparator<Object> REVERSE = (a, b) -> ((Comparable<Object>) b).compareTo(a);
  public static final List EMPTY_LIST = emptyList();
  public static final Set EMPTY_SET = emptySet();
  public static final Map EMPTY_MAP = emptyMap();
  private Collections() {}
  private static int compare(Object a, Object b, Comparator<?> order) {
    return order == null ? ((Comparable<Object>) a).compareTo(b)
                         : ((Comparator<Object>) order).compare(a, b);
  }
  public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
  public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
  public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) {
    return Arrays.search(0, list.size(), i -> compare(list.get(i), key, null));
  }
  public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
    return Arrays.search(0, list.size(), i -> compare(list.get(i), key, order));
  }
  public static void reverse(List<?> list) {
    for (int i = 0, j = list.size() - 1; i < j; i++, j--) swap(list, i, j);
  }
  public static void shuffle(List<?> list) { shuffle(list, new Random()); }
  public static void shuffle(List<?> list, Random random) {
    for (int i = list.size(); i > 1; i--) swap(list, i - 1, random.nextInt(i));
  }
  public static void swap(List<?> list, int i, int j) {
    List<Object> items = (List<Object>) list;
    items.set(i, items.set(j, items.get(i)));
  }
  public static void rotate(List<?> list, int distance) {
    Object[] items = list.toArray();
    for (int i = 0; i < items.length; i++)
      ((List<Object>) list).set(Math.floorMod((long) i + distance, items.length), items[i]);
  }
  public static <T> void fill(List<? super T> list, T item) {
    for (int i = 0; i < list.size(); i++) list.set(i, item);
  }
  public static <T> void copy(List<? super T> to, List<? extends T> from) {
    if (from.size() > to.size()) throw new IndexOutOfBoundsException("Source does not fit in dest");
    for (int i = 0; i < from.size(); i++) to.set(i, from.get(i));
  }
  private static Object extreme(Collection<?> items, Comparator<?> order, int wanted) {
    Iterator<?> rest = items.iterator();
    Object best = rest.next();
    while (rest.hasNext()) {
      Object item = rest.next();
      if (Integer.signum(compare(item, best, order)) == wanted) best = item;
    }
    return best;
  }
  public static <T extends Comparable<? super T>> T min(Collection<? extends T> items) {
    return (T) extreme(items, null, -1);
  }
  public static <T extends Comparable<? super T>> T max(Collection<? extends T> items) {
    return (T) extreme(items, null, 1);
  }
  public static <T> T min(Collection<? extends T> items, Comparator<? super T> order) {
    return (T) extreme(items, order, -1);
  }
  public static <T> T max(Collection<? extends T> items, Comparator<? super T> order) {
    return (T) extreme(items, order, 1);
  }
  public static <T> boolean replaceAll(List<T> list, T old, T item) {
    boolean found = false;
    for (int i = 0; i < list.size(); i++) {
      if (Objects.equals(old, list.get(i))) {
        list.set(i, item);
        found = true;
      }
    }
    return found;
  }
  public static int frequency(Collection<?> items, Object item) {
    int count = 0;
    for (Object own : items) {
      if (Objects.equals(item, own)) count++;
    }
    return count;
  }
  public static boolean disjoint(Collection<?> a, Collection<?> b) {
    Collection<?> searched = a instanceof Set ? a : b;
    for (Object item : a instanceof Set ? b : a) {
      if (searched.contains(item)) return false;
    }
    return true;
  }
  public static <T> boolean addAll(Collection<? super T> to, T... items) {
    boolean changed = false;
    for (T item : items) changed |= to.add(item);
    return changed;
  }
  public static <T> Comparator<T> reverseOrder() { return (Comparator<T>) REVERSE; }
  public static <T> Comparator<T> reverseOrder(Comparator<T> order) {
    return order == null ? (Comparator<T>) REVERSE : order.reversed();
  }
  public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> items) {
    return new ReadOnly.OfCollection<T>(items, false);
  }
  public static <T> List<T> unmodifiableList(List<? extends T> list) {
    return new ReadOnly.OfList<T>(list, false);
  }
  public static <T> Set<T> unmodifiableSet(Set<? extends T> set) {
    return new ReadOnly.OfSet<T>(set, false);
  }
  public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
    return new ReadOnly.OfMap<K, V>(map, false);
  }
  public static <T> Collection<T> synchronizedCollection(Collection<T> items) { return items; }
  public static <T> List<T> synchronizedList(List<T> list) { return list; }
  public static <T> Set<T> synchronizedSet(Set<T> set) { return set; }
  public static <K, V> Map<K, V> synchronizedMap(Map<K, V> map) { return map; }
  public static <K, V> SortedMap<K, V> synchronizedSortedMap(SortedMap<K, V> map) { return map; }
  public static <T> List<T> emptyList() { return nCopies(0, null); }
  public static <T> Set<T> emptySet() { return new ReadOnly.OfSet<T>(new HashSet<T>(), false); }
  public static <K, V> Map<K, V> emptyMap() {
    return new ReadOnly.OfMap<K, V>(new HashMap<K, V>(), false);
  }
  public static <T> Iterator<T> emptyIterator() { return Collections.<T>emptyList().iterator(); }
  public static <T> List<T> singletonList(T item) { return nCopies(1, item); }
  public static <T> Set<T> singleton(T item) {
    return new ReadOnly.OfSet<T>(new HashSet<T>(singletonList(item)), false);
  }
  public static <K, V> Map<K, V> singletonMap(K key, V value) {
    Map<K, V> map = new HashMap<>();
    map.put(key, value);
    return new ReadOnly.OfMap<K, V>(map, false);
  }
  public static <T> List<T> nCopies(int count, T item) {
    if (count < 0) throw new IllegalArgumentException("List length = " + count);
    return new AbstractList<T>() {
      public int size() { return count; }
      public T get(int index) {
        if (index < 0 || index >= count)
          throw count == 0 ? new IndexOutOfBoundsException("Index: " + index) : outOfRange(index);
        return item;
      }
      public void sort(Comparator<? super T> order) {
        if (count > 1) throw new UnsupportedOperationException();
      }
    };
  }
  public static <T> Enumeration<T> enumeration(Collection<T> items) {
    Iterator<T> inner = items.iterator();
    return new Enumeration<T>() {
      public boolean hasMoreElements() { return inner.hasNext(); }
      public T nextElement() { return inner.next(); }
    };
  }
  public static <T> ArrayList<T> list(Enumeration<T> items) {
    ArrayList<T> list = new ArrayList<>();
    while (items.hasMoreElements()) list.add(items.nextElement());
    return list;
  }
}

/** Views that refuse every change. Those that `of` makes also refuse to look for null. */
final class ReadOnly {
  private ReadOnly() {}
  static <K, V> Map<K, V> mapOf(Object... pairs) {
    Map<K, V> map = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      if (map.put((K) Objects.requireNonNull(pairs[i]), (V) Objects.requireNonNull(pairs[i + 1]))
          != null)
        throw new IllegalArgumentException("duplicate key: " + pairs[i]);
    }
    return new OfMap<K, V>(map, true);
  }
  private static Object checked(Object item, boolean rejectsNull) {
    if (rejectsNull && item == null) throw new NullPointerException();
    return item;
  }
  static class OfCollection<E> extends AbstractCollection<E> implements Serializable {
    final Collection<? extends E> items;
    final boolean rejectsNull;
    OfCollection(Collection<? extends E> items, boolean rejectsNull) {
      this.items = Objects.requireNonNull(items);
      this.rejectsNull = rejectsNull;
    }
    E guard(E item) { return item; }
    public int size() { return items.size(); }
    public boolean contains(Object item) { return items.contains(checked(item, rejectsNull)); }
    public Iterator<E> iterator() {
      Iterator<? extends E> inner = items.iterator();
      return new Iterator<E>() {
        public boolean hasNext() { return inner.hasNext(); }
        public E next() { return guard(inner.next()); }
        public void remove() { throw new UnsupportedOperationException(); }
      };
    }
    public boolean remove(Object item) { throw new UnsupportedOperationException(); }
    public boolean addAll(Collection<? extends E> added) {
      throw new UnsupportedOperationException();
    }
    public boolean removeIf(Predicate<? super E> filter) {
      throw new UnsupportedOperationException();
    }
  }
  static class OfSet<E> extends OfCollection<E> implements Set<E> {
    OfSet(Set<? extends E> items, boolean rejectsNull) { super(items, rejectsNull); }
    public boolean equals(Object other) { return items.equals(other); }
    public int hashCode() { return items.hashCode(); }
  }
  static final class OfList<E> extends OfCollection<E> implements List<E>, RandomAccess {
    private final List<E> list;
    OfList(List<? extends E> list, boolean rejectsNull) {
      super(list, rejectsNull);
      this.list = (List<E>) list;
    }
    public E get(int index) {
      int size = list.size();
      if (rejectsNull && (index < 0 || index >= size)) {
        if (size == 1 || size == 2)
          throw new IndexOutOfBoundsException("Index: " + index + " Size: " + size);
        throw new ArrayIndexOutOfBoundsException(
            "Index " + index + " out of bounds for length " + size);
      }
      return list.get(index);
    }
    public int indexOf(Object item) { return list.indexOf(checked(item, rejectsNull)); }
    public int lastIndexOf(Object item) { return list.lastIndexOf(checked(item, rejectsNull)); }
    public List<E> subList(int from, int to) {
      return new OfList<E>(list.subList(from, to), rejectsNull);
    }
    public ListIterator<E> listIterator() { return listIterator(0); }
    public ListIterator<E> listIterator(int index) {
      List<E> view = new AbstractList<E>() {
        public int size() { return list.size(); }
        public E get(int at) { return list.get(at); }
      };
      return view.listIterator(index);
    }
    public E set(int index, E item) { throw new UnsupportedOperationException(); }
    public void add(int index, E item) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }
    public boolean addAll(int index, Collection<? extends E> added) {
      throw new UnsupportedOperationException();
    }
    public void sort(Comparator<? super E> order) { throw new UnsupportedOperationException(); }
    public boolean equals(Object other) { return list.equals(other); }
    public int hashCode() { return list.hashCode(); }
  }
  static final class OfMap<K, V> extends AbstractMap<K, V> implements Serializable {
    private final Map<K, V> map;
    private final boolean rejectsNull;
    OfMap(Map<? extends K, ? extends V> map, boolean rejectsNull) {
      this.map = (Map<K, V>) Objects.requireNonNull(map);
      this.rejectsNull = rejectsNull;
    }
    public int size() { return map.size(); }
    public boolean containsKey(Object key) { return map.containsKey(checked(key, rejectsNull)); }
    public V get(Object key) { return map.get(checked(key, rejectsNull)); }
    public V remove(Object key) { throw new UnsupportedOperationException(); }
    public V putIfAbsent(K key, V value) { throw new UnsupportedOperationException(); }
    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
      throw new UnsupportedOperationException();
    }
    public Set<Map.Entry<K, V>> entrySet() {
      return new OfSet<Map.Entry<K, V>>(map.entrySet(), false) {
        Map.Entry<K, V> guard(Map.Entry<K, V> entry) {
          return new AbstractMap.SimpleImmutableEntry<K, V>(entry);
        }
      };
    }
  }
}
