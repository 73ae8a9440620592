package java.util;

public abstract class AbstractMap<K, V> implements Map<K, V> {
  protected AbstractMap() {}
  public abstract Set<Map.Entry<K, V>> entrySet();
  public int size() { return entrySet().size(); }
  public boolean isEmpty() { return size() == 0; }
  public boolean containsValue(Object value) {
    for (Map.Entry<K, V> entry : entrySet()) {
      if (Objects.equals(value, entry.getValue())) return true;
    }
    return false;
  }
  private Map.Entry<K, V> search(Object key, boolean removes) {
    for (Iterator<Map.Entry<K, V>> entries = entrySet().iterator(); entries.hasNext();) {
      Map.Entry<K, V> entry = entries.next();
      if (!Objects.equals(key, entry.getKey())) continue;
      entry = new SimpleEntry<K, V>(entry);
      if (removes) entries.remove();
      return entry;
    }
    return null;
  }
  public boolean containsKey(Object key) { return search(key, false) != null; }
  public V get(Object key) {
    Map.Entry<K, V> entry = search(key, false);
    return entry == null ? null : entry.getValue();
  }
  public V put(K key, V value) { throw new UnsupportedOperationException(); }
  public V remove(Object key) {
    Map.Entry<K, V> entry = search(key, true);
    return entry == null ? null : entry.getValue();
  }
  public void putAll(Map<? extends K, ? extends V> other) {
    for (Map.Entry<K, V> entry : ((Map<K, V>) other).entrySet())
      put(entry.getKey(), entry.getValue());
  }
  public void clear() { entrySet().clear(); }
  public Set<K> keySet() { return new MapViews.Keys<K, V>(this); }
  public Collection<V> values() { return new MapViews.Values<K, V>(this); }
  public boolean equals(Object other) {
    if (other == this) return true;
    if (!(other instanceof Map) || ((Map<?, ?>) other).size() != size()) return false;
    try {
      for (Map.Entry<K, V> entry : entrySet()) { if (!MapViews.holds((Map<?, ?>) other, entry)) return false;
      }
      return true;
    } catch (ClassCastException | NullPointerException e) {
      return false;
    }
  }
  public int hashCode() {
    int sum = 0;
    for (Object entry : entrySet()) sum += entry.hashCode();
    return sum;
  }
  public String toString() {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (Map.Entry<K, V> entry : entrySet())
      text.add(show(entry.getKey()) + "=" + show(entry.getValue()));
    return text.toString();
  }
  private String show(Object item) { return item == this ? "(this Map)" : String.valueOf(item); }
  protected Object clone() throws CloneNotSupportedException { return super.clone(); }
  public static class SimpleEntry<K, V> extends MapEntry<K, V> implements Serializable {
    public SimpleEntry(K key, V value) {
      this.key = key;
      this.value = value;
    }
    public SimpleEntry(Map.Entry<? extends K, ? extends V> entry) {
      key = entry.getKey();
      value = entry.getValue();
    }
  }
  public static class SimpleImmutableEntry<K, V> extends MapEntry<K, V> implements Serializable {
    public SimpleImmutableEntry(K key, V value) {
      this.key = key;
      this.value = value;
    }
    public SimpleImmutableEntry(Map.Entry<? extends K, ? extends V> entry) {
      key = entry.getKey();
      value = entry.getValue();
    }
    public V setValue(V value) { throw new UnsupportedOperationException(); }
  }
}

public class EnumMap<K extends Enum<K>, V>
    extends AbstractMap<K, V> implements Cloneable, Serializable {
  private final TreeMap<K, V> map = new TreeMap<>();
  public EnumMap(Class<K> type) {}
  public EnumMap(Map<K, ? extends V> other) { putAll(other); }
  private boolean fits(Object key) {
    return key instanceof Enum && !map.isEmpty()
        && map.firstKey().getDeclaringClass().isInstance(key);
  }
  public int size() { return map.size(); }
  public boolean containsKey(Object key) { return fits(key) && map.containsKey(key); }
  public V get(Object key) { return fits(key) ? map.get(key) : null; }
  public V put(K key, V value) { return map.put(key, value); }
  public V remove(Object key) { return fits(key) ? map.remove(key) : null; }
  /** Seeks each entry anew, because an EnumMap may change meanwhile. */
  public Set<Map.Entry<K, V>> entrySet() {
    return new MapViews.Entries<K, V>(this, () -> new Iterator<Map.Entry<K, V>>() {
      private K last;
      private Map.Entry<K, V> upcoming() {
        return last == null ? map.firstEntry() : map.higherEntry(last);
      }
      public boolean hasNext() { return upcoming() != null; }
      public Map.Entry<K, V> next() {
        if (!hasNext()) throw new NoSuchElementException();
        last = upcoming().getKey();
        return map.tailMap(last).entrySet().iterator().next();
      }
      public void remove() {
        if (!containsKey(last)) throw new IllegalStateException();
        map.remove(last);
      }
    });
  }
  public void clear() { map.clear(); }
  public EnumMap<K, V> clone() { return new EnumMap<K, V>(this); }
}

public final class EnumSet<E extends Enum<E>>
    extends AbstractSet<E> implements Cloneable, Serializable {
  private final Class<E> type;
  private final EnumMap<E, Object> map;
  private EnumSet(Class<E> type) {
    this.type = type;
    map = new EnumMap<E, Object>(type);
  }
  public static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) {
    return new EnumSet<E>(type);
  }
  public static <E extends Enum<E>> EnumSet<E> allOf(Class<E> type) {
    EnumSet<E> set = new EnumSet<E>(type);
    for (E item : type.getEnumConstants()) set.add(item);
    return set;
  }
  public static <E extends Enum<E>> EnumSet<E> of(E only) {
    EnumSet<E> set = new EnumSet<E>(only.getDeclaringClass());
    set.add(only);
    return set;
  }
  public static <E extends Enum<E>> EnumSet<E> of(E first, E... rest) {
    EnumSet<E> set = EnumSet.<E>of(first);
    for (E item : rest) set.add(item);
    return set;
  }
  public static <E extends Enum<E>> EnumSet<E> range(E from, E to) {
    if (from.compareTo(to) > 0) throw new IllegalArgumentException(from + " > " + to);
    EnumSet<E> set = allOf(from.getDeclaringClass());
    set.removeIf(item -> item.compareTo(from) < 0 || item.compareTo(to) > 0);
    return set;
  }
  public static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> items) {
    if (!(items instanceof EnumSet) && items.isEmpty())
      throw new IllegalArgumentException("Collection is empty");
    EnumSet<E> set =
        new EnumSet<E>(items instanceof EnumSet ? ((EnumSet<E>) items).type
                                                : items.iterator().next().getDeclaringClass());
    set.addAll(items);
    return set;
  }
  public static <E extends Enum<E>> EnumSet<E> complementOf(EnumSet<E> other) {
    EnumSet<E> set = allOf(other.type);
    set.removeAll(other);
    return set;
  }
  public int size() { return map.size(); }
  public boolean contains(Object item) { return map.containsKey(item); }
  public boolean add(E item) { return map.put(item, "") == null; }
  public boolean remove(Object item) { return map.remove(item) != null; }
  public Iterator<E> iterator() { return map.keySet().iterator(); }
  public EnumSet<E> clone() { return copyOf(this); }
}

abstract class MapEntry<K, V> implements Map.Entry<K, V> {
  K key;
  V value;
  public K getKey() { return key; }
  public V getValue() { return value; }
  public V setValue(V value) {
    V old = this.value;
    this.value = value;
    return old;
  }
  public boolean equals(Object other) {
    return other instanceof Map.Entry && Objects.equals(key, ((Map.Entry<?, ?>) other).getKey()) && Objects.equals(value, ((Map.Entry<?, ?>) other).getValue());
  }
  public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
  public String toString() { return key + "=" + value; }
}

/** The live views of a map's keys, values and entries. */
final class MapViews {
  private MapViews() {}
  public static boolean holds(Map<?, ?> map, Map.Entry<?, ?> entry) {
    Object value = entry.getValue();
    Object found = map.get(entry.getKey());
    return value == null ? found == null && map.containsKey(entry.getKey()) : value.equals(found);
  }
  public static final class Part<T, K, V> implements Iterator<T> {
    private final Iterator<Map.Entry<K, V>> entries;
    private final boolean keys;
    public Part(Map<K, V> map, boolean keys) {
      entries = map.entrySet().iterator();
      this.keys = keys;
    }
    public boolean hasNext() { return entries.hasNext(); }
    public T next() {
      Map.Entry<K, V> entry = entries.next();
      if (keys) return (T) entry.getKey();
      return (T) entry.getValue();
    }
    public void remove() { entries.remove(); }
  }
  public static final class Keys<K, V> extends AbstractSet<K> {
    private final Map<K, V> map;
    public Keys(Map<K, V> map) { this.map = map; }
    public int size() { return map.size(); }
    public Iterator<K> iterator() { return new Part<K, K, V>(map, true); }
    public boolean contains(Object key) { return map.containsKey(key); }
    public boolean remove(Object key) {
      int before = map.size();
      map.remove(key);
      return map.size() < before;
    }
    public void clear() { map.clear(); }
  }
  public static final class Values<K, V> extends AbstractCollection<V> {
    private final Map<K, V> map;
    public Values(Map<K, V> map) { this.map = map; }
    public int size() { return map.size(); }
    public Iterator<V> iterator() { return new Part<V, K, V>(map, false); }
    public void clear() { map.clear(); }
  }
  public static final class Entries<K, V> extends AbstractSet<Map.Entry<K, V>> {
    private final Map<K, V> map;
    private final Iterable<Map.Entry<K, V>> entries;
    public Entries(Map<K, V> map, Iterable<Map.Entry<K, V>> entries) {
      this.map = map;
      this.entries = entries;
    }
    public int size() { return map.size(); }
    public Iterator<Map.Entry<K, V>> iterator() { return entries.iterator(); }
    public boolean contains(Object item) { return item instanceof Map.Entry && holds(map, (Map.Entry<?, ?>) item);
    }
    public boolean remove(Object item) {
      if (!contains(item)) return false; map.remove(((Map.Entry<?, ?>) item).getKey());
      return true;
    }
    public void clear() { map.clear(); }
  }
}
