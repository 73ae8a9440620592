package java.util;

/** What Hashtable and ConcurrentHashMap share: chains, and no nulls. Their orders differ. */
abstract class ChainedMap<K, V>
    extends AbstractMap<K, V> implements Serializable {
  HashMap.Node<K, V>[] table;
  int size;
  int changes;
  abstract int hash(Object key);
  abstract void add(HashMap.Node<K, V> node);
  abstract Iterator<Map.Entry<K, V>> entries();
  private HashMap.Node<K, V> find(Object key) {
    int hash = hash(key);
    HashMap.Node<K, V> node = table[hash % table.length];
    while (node != null && !(node.hash == hash && key.equals(node.key))) node = node.next;
    return node;
  }
  public int size() { return size; }
  public boolean containsKey(Object key) { return find(key) != null; }
  public boolean contains(Object value) { return containsValue(Objects.requireNonNull(value)); }
  public V get(Object key) {
    HashMap.Node<K, V> node = find(key);
    return node == null ? null : node.value;
  }
  public V put(K key, V value) {
    Objects.requireNonNull(value);
    HashMap.Node<K, V> node = find(key);
    if (node != null) return node.setValue(value);
    node = new HashMap.Node<K, V>();
    node.hash = hash(key);
    node.key = key;
    node.value = value;
    size++;
    changes++;
    add(node);
    return null;
  }
  public V remove(Object key) {
    HashMap.Node<K, V> node = find(key);
    if (node == null) return null;
    table[node.hash % table.length] = HashMap.without(table[node.hash % table.length], node);
    size--;
    changes++;
    return node.value;
  }
  public void clear() {
    Arrays.fill(table, null);
    size = 0;
    changes++;
  }
  public Set<Map.Entry<K, V>> entrySet() {
    return new MapViews.Entries<K, V>(this, () -> entries());
  }
  public Enumeration<K> keys() { return Collections.enumeration(new ArrayList<K>(keySet())); }
  public Enumeration<V> elements() { return Collections.enumeration(new ArrayList<V>(values())); }
  final class Cursor implements Iterator<Map.Entry<K, V>> {
    private final HashMap.Node<K, V>[] buckets = table;
    private final boolean downwards, failsFast;
    private int visited;
    private int expected = changes;
    private HashMap.Node<K, V> next, last;
    Cursor(boolean downwards, boolean failsFast) {
      this.downwards = downwards;
      this.failsFast = failsFast;
      settle();
    }
    private void settle() {
      for (; next == null && visited < buckets.length; visited++)
        next = buckets[downwards ? buckets.length - 1 - visited : visited];
    }
    public boolean hasNext() { return next != null; }
    public Map.Entry<K, V> next() {
      if (failsFast && changes != expected) throw new ConcurrentModificationException();
      if (buckets != table) throw Vm.refuse("ConcurrentHashMap growing during iteration");
      if (next == null) throw new NoSuchElementException();
      last = next;
      next = last.next;
      settle();
      return last;
    }
    public void remove() {
      if (last == null) throw new IllegalStateException();
      ChainedMap.this.remove(last.key);
      last = null;
      expected = changes;
    }
  }
}

/** The table of a ConcurrentHashMap, as one thread sees it. */
class GrowingMap<K, V> extends ChainedMap<K, V> {
  public GrowingMap(int length) { table = new HashMap.Node[length]; }
  public static int lengthFor(int capacity) {
    if (capacity < 0) throw new IllegalArgumentException();
    return Integer.highestOneBit(2 * (int) (1 + Math.max(capacity, 1) / 0.75f) - 1);
  }
  int hash(Object key) {
    int hash = key.hashCode();
    return (hash ^ hash >>> 16) & 0x7fffffff;
  }
  private int threshold() { return table.length - (table.length >>> 2); }
  void add(HashMap.Node<K, V> node) {
    HashMap.Node<K, V> last = table[node.hash % table.length];
    if (last == null)
      table[node.hash % table.length] = node;
    else {
      for (int length = 1; last.next != null; last = last.next) {
        if (++length >= 7) throw Vm.refuse("ConcurrentHashMap with 8 keys in one bucket");
      }
      last.next = node;
    }
    while (size >= threshold()) grow();
  }
  /**
   * The last nodes of a chain that go to the same half keep their order. Those before them are put
   * in front, one by one.
   */
  private void grow() {
    HashMap.Node<K, V>[] old = table;
    table = new HashMap.Node[2 * old.length];
    for (HashMap.Node<K, V> node : old) {
      if (node == null) continue;
      HashMap.Node<K, V> tail = node;
      for (HashMap.Node<K, V> other = node; other != null; other = other.next) {
        if (((other.hash ^ tail.hash) & old.length) != 0) tail = other;
      }
      table[tail.hash % table.length] = tail;
      while (node != tail) {
        HashMap.Node<K, V> next = node.next;
        node.next = table[node.hash % table.length];
        table[node.hash % table.length] = node;
        node = next;
      }
    }
  }
  public void putAll(Map<? extends K, ? extends V> other) {
    if (other.size() > 0) throw Vm.refuse("ConcurrentHashMap.putAll");
  }
  Iterator<Map.Entry<K, V>> entries() { return new Cursor(false, false); }
}

public class Hashtable<K, V> extends ChainedMap<K, V> implements Map<K, V> {
  private final float loadFactor;
  public Object clone() { throw Vm.refuse("Hashtable.clone"); }
  public Hashtable() { this(11); }
  public Hashtable(int capacity) { this(capacity, 0.75f); }
  public Hashtable(int capacity, float loadFactor) {
    if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
    if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal Load: " + loadFactor);
    table = new HashMap.Node[Math.max(capacity, 1)];
    this.loadFactor = loadFactor;
  }
  public Hashtable(Map<? extends K, ? extends V> other) {
    this(Math.max(2 * other.size(), 11));
    putAll(other);
  }
  int hash(Object key) { return key.hashCode() & 0x7fffffff; }
  private void push(HashMap.Node<K, V> node) {
    node.next = table[node.hash % table.length];
    table[node.hash % table.length] = node;
  }
  void add(HashMap.Node<K, V> node) {
    if (size > (int) (table.length * loadFactor)) {
      Iterator<Map.Entry<K, V>> old = entries();
      List<HashMap.Node<K, V>> nodes = new ArrayList<>();
      while (old.hasNext()) nodes.add((HashMap.Node<K, V>) old.next());
      table = new HashMap.Node[2 * table.length + 1];
      for (HashMap.Node<K, V> moved : nodes) push(moved);
    }
    push(node);
  }
  Iterator<Map.Entry<K, V>> entries() { return new Cursor(true, true); }
  /** Goes through the table the other way than the iterators do. */
  public void forEach(BiConsumer<? super K, ? super V> action) {
    for (Iterator<Map.Entry<K, V>> entries = new Cursor(false, true); entries.hasNext();) {
      Map.Entry<K, V> entry = entries.next();
      action.accept(entry.getKey(), entry.getValue());
    }
  }
}

/** Is a Hashtable, but iterates as the ConcurrentHashMap that holds its entries. */
public class Properties extends Hashtable<Object, Object> {
  private final GrowingMap<Object, Object> map = new GrowingMap<Object, Object>(16);
  protected Properties defaults;
  public Properties() {}
  public Properties(Properties defaults) { this.defaults = defaults; }
  public void store(OutputStream out, String comments) throws IOException {
    store(new OutputStreamWriter(out, "ISO-8859-1"), comments, true);
  }
  public void store(Writer out, String comments) throws IOException { store(out, comments, false); }
  private void store(Writer out, String comments, boolean isAscii) throws IOException {
    if (comments != null && !comments.matches("[ -~]*")) throw Vm.refuse("Properties.store(\"" + comments + "\")");
    out.write((comments == null ? "" : "#" + comments + "\n") + "#" + new Date() + "\n");
    for (Map.Entry<Object, Object> entry : map.entrySet()) {
      out.write(escaped((String) entry.getKey(), true, isAscii) + "=");
      out.write(escaped((String) entry.getValue(), false, isAscii) + "\n");
    }
    out.flush();
  }
  private static String escaped(String plain, boolean isKey, boolean isAscii) {
    StringBuilder text = new StringBuilder();
    for (char c : plain.toCharArray()) {
      int special = "\t\n\r\f\\=:#! ".indexOf(c);
      if (special >= 0 && (c != ' ' || isKey || text.length() == 0)) text.append('\\').append("tnrf\\=:#! ".charAt(special));
      else if (isAscii && (c < ' ' || c > '~')) text.append(String.format("\\u%04X", (int) c));
      else text.append(c);
    }
    return text.toString();
  }
  public int size() { return map.size(); }
  public boolean containsKey(Object key) { return map.containsKey(key); }
  public Object get(Object key) { return map.get(key); }
  public Object put(Object key, Object value) { return map.put(key, value); }
  public Object remove(Object key) { return map.remove(key); }
  public void clear() { map.clear(); }
  public void putAll(Map<?, ?> other) { map.putAll(other); }
  public void forEach(BiConsumer<? super Object, ? super Object> action) { map.forEach(action); }
  Iterator<Map.Entry<Object, Object>> entries() { return map.entries(); }
  public Object setProperty(String key, String value) { return put(key, value); }
  public String getProperty(String key) {
    Object value = get(key);
    return value instanceof String ? (String) value
        : defaults == null         ? null
                                   : defaults.getProperty(key);
  }
  public String getProperty(String key, String fallback) {
    String value = getProperty(key);
    return value == null ? fallback : value;
  }
  private void collect(Set<String> names) {
    if (defaults != null) defaults.collect(names);
    forEach((key, value) -> {
      if (key instanceof String && value instanceof String) names.add((String) key);
    });
  }
  public Set<String> stringPropertyNames() {
    Set<String> names = new HashSet<>();
    collect(names);
    return Collections.unmodifiableSet(names);
  }
  public void load(InputStream in) throws IOException {
    load(new InputStreamReader(
        Objects.requireNonNull(in, "inStream parameter is null"), StandardCharsets.ISO_8859_1));
  }
  public void load(Reader reader) throws IOException {
    BufferedReader lines = new BufferedReader(reader);
    Pattern pair = Pattern.compile("(?s)((?:\\\\.|[^\\\\=: \t\f])*)[ \t\f]*[=:]?[ \t\f]*(.*)");
    for (String line; (line = nextLine(lines)) != null;) {
      if (line.isEmpty() || line.startsWith("#") || line.startsWith("!")) continue;
      while (line.matches("(?s)(.*[^\\\\])?(\\\\\\\\)*\\\\"))
        line = line.substring(0, line.length() - 1) + Objects.toString(nextLine(lines), "");
      Matcher parts = pair.matcher(line);
      if (parts.matches()) put(unescape(parts.group(1)), unescape(parts.group(2)));
    }
  }
  private static String nextLine(BufferedReader lines) throws IOException {
    String line = lines.readLine();
    return line == null ? null : line.replaceFirst("^[ \t\f]+", "");
  }
  private static String unescape(String text) {
    return Pattern.compile("(?s)\\\\(u\\p{XDigit}{4}|.)").matcher(text).replaceAll(match -> {
      String code = match.group(1);
      if (code.equals("u"))
        throw new IllegalArgumentException("Malformed \\"
            + "uxxxx encoding.");
      int known = "tnrf".indexOf(code);
      return Matcher.quoteReplacement(code.length() > 1
              ? "" + (char) Integer.parseInt(code.substring(1), 16)
              : known >= 0 ? ""
                  + "\t\n\r\f".charAt(known)
                           : code);
    });
  }
}

package java.util.concurrent;

public class ConcurrentHashMap<K, V> extends GrowingMap<K, V> implements ConcurrentMap<K, V> {
  public ConcurrentHashMap() { super(16); }
  public ConcurrentHashMap(int capacity) { super(lengthFor(capacity)); }
}

public interface ConcurrentMap<K, V> extends Map<K, V> {}
