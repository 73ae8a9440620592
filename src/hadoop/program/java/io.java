package org.apache.hadoop.io;

@Lacks("") public interface Writable {
  void write(DataOutput out) throws IOException;
  void readFields(DataInput in) throws IOException;
}

@Lacks("") public interface WritableComparable<T> extends Writable, Comparable<T> {}

public interface RawComparator<T> extends java.util.Comparator<T> {
  int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2);
}

@Lacks("") public abstract class BinaryComparable implements Comparable<BinaryComparable> {
  public abstract int getLength();
  public abstract byte[] getBytes();
  public int compareTo(BinaryComparable other) {
    return this == other ? 0 : WritableComparator.compareBytes(getBytes(), 0, getLength(), other.getBytes(), 0, other.getLength());
  }
  public int compareTo(byte[] other, int off, int len) { return WritableComparator.compareBytes(getBytes(), 0, getLength(), other, off, len); }
  public boolean equals(Object other) {
    return other instanceof BinaryComparable && getLength() == ((BinaryComparable) other).getLength() && compareTo((BinaryComparable) other) == 0;
  }
  public int hashCode() { return WritableComparator.hashBytes(getBytes(), 0, getLength()); }
}

@Lacks("DEFAULT_MAX_LEN bytesToCodePoint encode skip utf8Length validateUTF8") public class Text extends BinaryComparable implements WritableComparable<BinaryComparable> {
  // The bindings know these two fields by their place.
  private byte[] bytes;
  private int length;

  public Text() { bytes = new byte[0]; }
  public Text(String string) { set(string); }
  public Text(Text utf8) { this(); set(utf8); }
  public Text(byte[] utf8) { this(); set(utf8); }

  private static boolean isProbed;
  public byte[] getBytes() { return isProbed ? bytes = Probe.bytesOf(bytes, length) : bytes; }
  public int getLength() { return length; }
  public int getTextLength() { return toString().length(); }
  public byte[] copyBytes() { return Arrays.copyOf(bytes, length); }
  public native void set(String string);
  public void set(Text other) { set(other.getBytes(), 0, other.getLength()); }
  public void set(byte[] utf8) {
    if (utf8.length == 0) bytes = new byte[0];
    set(utf8, 0, utf8.length);
  }
  public void set(byte[] utf8, int start, int len) {
    reserve(len);
    System.arraycopy(utf8, start, bytes, 0, len);
    length = len;
  }
  public void append(byte[] utf8, int start, int len) {
    byte[] before = bytes;
    reserve(length + len);
    if (before != bytes) System.arraycopy(before, 0, bytes, 0, length);
    System.arraycopy(utf8, start, bytes, length, len);
    length += len;
  }
  private void reserve(int capacity) {
    if (bytes.length < capacity) bytes = new byte[Math.max(capacity, bytes.length + (bytes.length >> 1))];
  }
  public void clear() { length = 0; }
  public native String toString();

  public int charAt(int position) {
    if (position < 0 || position > length) return -1;
    int lead = bytes[position] & 0xff, more = lead < 0x80 ? 0 : lead < 0xc0 ? -1 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    if (more < 0) return -1;
    int point = more == 0 ? lead : lead & (0x3f >> more);
    for (int i = 1; i <= more; i++) point = point << 6 | bytes[position + i] & 0x3f;
    return point;
  }
  public int find(String what) { return find(what, 0); }
  public int find(String what, int start) {
    Text wanted = new Text(what);
    if (wanted.length == 0 || start < 0 || start > length) throw Vm.refuse("Text.find(\"" + what + "\", " + start + ")");
    for (int at = start; at + wanted.length <= length; at++)
      if (wanted.compareTo(bytes, at, wanted.length) == 0) return at;
    return -1;
  }

  public void write(DataOutput out) throws IOException {
    WritableUtils.writeVLong(out, length);
    out.write(bytes, 0, length);
  }
  public native void write(DataOutput out, int maxLength) throws IOException;
  public void readFields(DataInput in) throws IOException { readWithKnownLength(in, WritableUtils.readVInt(in)); }
  public native void readFields(DataInput in, int maxLength) throws IOException;
  public void readWithKnownLength(DataInput in, int len) throws IOException {
    reserve(len);
    in.readFully(bytes, 0, len);
    length = len;
  }
  public boolean equals(Object other) { return other instanceof Text && super.equals(other); }
  public int hashCode() { return super.hashCode(); }

  public static String decode(byte[] utf8) throws CharacterCodingException { return decode(utf8, 0, utf8.length); }
  public static String decode(byte[] utf8, int start, int length) throws CharacterCodingException {
    Text text = new Text();
    text.set(utf8, start, length);
    return text.toString();
  }
  public static native String decode(byte[] utf8, int start, int length, boolean replace) throws CharacterCodingException;
  public static String readString(DataInput in) throws IOException {
    Text text = new Text();
    text.readFields(in);
    return text.toString();
  }
  public static native String readString(DataInput in, int maxLength) throws IOException;
  public static int writeString(DataOutput out, String string) throws IOException {
    Text text = new Text(string);
    text.write(out);
    return text.length;
  }
  public static native int writeString(DataOutput out, String string, int maxLength) throws IOException;

  public static class Comparator extends WritableComparator {
    public Comparator() { super(Text.class); }
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
      int n1 = WritableUtils.decodeVIntSize(b1[s1]), n2 = WritableUtils.decodeVIntSize(b2[s2]);
      return compareBytes(b1, s1 + n1, l1 - n1, b2, s2 + n2, l2 - n2);
    }
  }
}

@Lacks("") public class BytesWritable extends BinaryComparable implements WritableComparable<BinaryComparable> {
  private byte[] bytes;
  private int size;

  public BytesWritable() { this(new byte[0]); }
  public BytesWritable(byte[] bytes) { this(bytes, bytes.length); }
  public BytesWritable(byte[] bytes, int length) { this.bytes = bytes; size = length; }
  private static boolean isProbed;
  public byte[] getBytes() { return isProbed ? bytes = Probe.bytesOf(bytes, size) : bytes; }
  public byte[] get() { return bytes; }
  public byte[] copyBytes() { return Arrays.copyOf(bytes, size); }
  public int getLength() { return size; }
  public int getSize() { return size; }
  public int getCapacity() { return bytes.length; }
  public void setSize(int size) {
    if (size > bytes.length) setCapacity((int) Math.min(Integer.MAX_VALUE - 8, 3L * size / 2));
    this.size = size;
  }
  public void setCapacity(int capacity) {
    if (capacity == bytes.length) return;
    size = Math.min(size, capacity);
    bytes = Arrays.copyOf(bytes, capacity);
  }
  public void set(BytesWritable other) { set(other.bytes, 0, other.size); }
  public void set(byte[] data, int offset, int length) {
    setSize(0);
    setSize(length);
    System.arraycopy(data, offset, bytes, 0, size);
  }
  public void write(DataOutput out) throws IOException {
    out.writeInt(size);
    out.write(bytes, 0, size);
  }
  public void readFields(DataInput in) throws IOException {
    setSize(0);
    setSize(in.readInt());
    in.readFully(bytes, 0, size);
  }
  public boolean equals(Object other) { return other instanceof BytesWritable && super.equals(other); }
  public int hashCode() { return super.hashCode(); }
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < size; i++) text.append(i == 0 ? "" : " ").append(org.apache.hadoop.util.StringUtils.byteToHexString(bytes[i]));
    return text.toString();
  }

  public static class Comparator extends WritableComparator {
    public Comparator() { super(BytesWritable.class); }
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) { return compareBytes(b1, s1 + 4, l1 - 4, b2, s2 + 4, l2 - 4); }
  }
}

@Lacks("") public class NullWritable implements WritableComparable<NullWritable> {
  private static final NullWritable THIS = new NullWritable();
  private NullWritable() {}
  public static NullWritable get() { return THIS; }
  public void write(DataOutput out) throws IOException {}
  public void readFields(DataInput in) throws IOException {}
  public int compareTo(NullWritable other) { return 0; }
  public boolean equals(Object other) { return other instanceof NullWritable; }
  public int hashCode() { return 0; }
  public String toString() { return "(null)"; }

  public static class Comparator extends WritableComparator {
    public Comparator() { super(NullWritable.class); }
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) { return 0; }
  }
}

@Lacks("") public class ArrayWritable implements Writable {
  private final Class<? extends Writable> valueClass;
  private Writable[] values;

  public ArrayWritable(Class<? extends Writable> valueClass) {
    if (valueClass == null) throw new IllegalArgumentException("null valueClass");
    this.valueClass = valueClass;
  }
  public ArrayWritable(Class<? extends Writable> valueClass, Writable[] values) { this(valueClass); this.values = values; }
  public ArrayWritable(String[] strings) {
    this(Text.class, new Writable[strings.length]);
    for (int i = 0; i < strings.length; i++) values[i] = new Text(strings[i]);
  }
  public Class<? extends Writable> getValueClass() { return valueClass; }
  public void set(Writable[] values) { this.values = values; }
  public Writable[] get() { return values; }
  public Object toArray() { return Arrays.copyOf(values, values.length); }
  public String[] toStrings() {
    String[] strings = new String[values.length];
    for (int i = 0; i < values.length; i++) strings[i] = values[i].toString();
    return strings;
  }
  public void write(DataOutput out) throws IOException {
    out.writeInt(values.length);
    for (Writable value : values) value.write(out);
  }
  public void readFields(DataInput in) throws IOException {
    values = new Writable[in.readInt()];
    for (int i = 0; i < values.length; i++) {
      Writable value = ReflectionUtils.newInstance(valueClass, null);
      value.readFields(in);
      values[i] = value;
    }
  }
  public String toString() { return "ArrayWritable [valueClass=" + valueClass + ", values=" + Arrays.toString(values) + "]"; }
}

public class TwoDArrayWritable implements Writable {
  private final Class valueClass;
  private Writable[][] values;

  public TwoDArrayWritable(Class valueClass) { this.valueClass = valueClass; }
  public TwoDArrayWritable(Class valueClass, Writable[][] values) { this(valueClass); this.values = values; }
  public void set(Writable[][] values) { this.values = values; }
  public Writable[][] get() { return values; }
  public void write(DataOutput out) throws IOException {
    out.writeInt(values.length);
    for (Writable[] row : values) out.writeInt(row.length);
    for (Writable[] row : values) for (Writable value : row) value.write(out);
  }
  public void readFields(DataInput in) throws IOException {
    values = new Writable[in.readInt()][];
    for (int i = 0; i < values.length; i++) values[i] = new Writable[in.readInt()];
    for (Writable[] row : values)
      for (int i = 0; i < row.length; i++) (row[i] = (Writable) ReflectionUtils.newInstance(valueClass, null)).readFields(in);
  }
}

public abstract class GenericWritable implements Writable, Configurable {
  private byte type = -1;
  private Writable instance;
  private Configuration conf;

  protected abstract Class<? extends Writable>[] getTypes();
  public void setConf(Configuration conf) { this.conf = conf; }
  public Configuration getConf() { return conf; }
  public Writable get() { return instance; }
  public void set(Writable object) {
    instance = object;
    int found = Arrays.asList(getTypes()).indexOf(object.getClass());
    if (found < 0) throw new RuntimeException("The type of instance is: " + object.getClass() + ", which is NOT registered.");
    type = (byte) found;
  }
  public void write(DataOutput out) throws IOException {
    if (type == -1 || instance == null) throw new IOException("The GenericWritable has NOT been set correctly. type=" + type + ", instance=" + instance);
    out.writeByte(type);
    instance.write(out);
  }
  public void readFields(DataInput in) throws IOException {
    type = in.readByte();
    instance = ReflectionUtils.newInstance(getTypes()[type & 0xff], conf);
    instance.readFields(in);
  }
  public String toString() { return "GW[" + (instance == null ? "(null)" : "class=" + instance.getClass().getName() + ",value=" + instance) + "]"; }
}

// What MapWritable and SortedMapWritable share.
abstract class WritableMap<K extends Writable> implements Writable, Map<K, Writable> {
  // The classes whose ids are -127, -126 and so on. Any other gets 1, 2… and is written with its name.
  private static final String[] KNOWN = {"ArrayWritable", "BooleanWritable", "BytesWritable", "FloatWritable", "IntWritable",
      "LongWritable", "MapWritable", "MD5Hash", "NullWritable", "ObjectWritable", "SortedMapWritable", "Text", "TwoDArrayWritable",
      "VIntWritable", "VLongWritable"};
  private static final String PACKAGE = "org.apache.hadoop.io.";
  final Map<K, Writable> map;
  private final ArrayList<String> added = new ArrayList<>();

  WritableMap(Map<K, Writable> map) { this.map = map; }
  void copyFrom(WritableMap<K> other) {
    try {
      ReflectionUtils.copy(null, other, this);
    } catch (IOException failure) {
      throw new IllegalArgumentException("map cannot be copied: " + failure.getMessage());
    }
  }
  private int idOf(Writable item) {
    String name = item.getClass().getName();
    if (name.startsWith(PACKAGE))
      for (int i = 0; i < KNOWN.length; i++)
        if (name.length() == PACKAGE.length() + KNOWN[i].length() && name.endsWith(KNOWN[i])) return i - 127;
    if (!added.contains(name)) added.add(name);
    return added.indexOf(name) + 1;
  }
  private Writable readItem(DataInput in) throws IOException {
    int id = in.readByte();
    String name = id > 0 && id <= added.size() ? added.get(id - 1) : id > -128 && id + 127 < KNOWN.length ? PACKAGE + KNOWN[id + 127] : null;
    Writable item = (Writable) ReflectionUtils.newInstance(name == null ? null : ReflectionUtils.load(name), null);
    item.readFields(in);
    return item;
  }
  public Writable put(K key, Writable value) {
    idOf(key);
    idOf(value);
    return map.put(key, value);
  }
  public void putAll(Map<? extends K, ? extends Writable> other) {
    for (Map.Entry<? extends K, ? extends Writable> entry : other.entrySet()) put(entry.getKey(), entry.getValue());
  }
  public void clear() { map.clear(); }
  public boolean containsKey(Object key) { return map.containsKey(key); }
  public boolean containsValue(Object value) { return map.containsValue(value); }
  public Set<Map.Entry<K, Writable>> entrySet() { return map.entrySet(); }
  public Writable get(Object key) { return map.get(key); }
  public boolean isEmpty() { return map.isEmpty(); }
  public Set<K> keySet() { return map.keySet(); }
  public Writable remove(Object key) { return map.remove(key); }
  public int size() { return map.size(); }
  public Collection<Writable> values() { return map.values(); }
  public void write(DataOutput out) throws IOException {
    out.writeByte(added.size());
    for (int i = 0; i < added.size(); i++) {
      out.writeByte(i + 1);
      out.writeUTF(added.get(i));
    }
    out.writeInt(map.size());
    for (Map.Entry<K, Writable> entry : map.entrySet()) {
      out.writeByte(idOf(entry.getKey()));
      entry.getKey().write(out);
      out.writeByte(idOf(entry.getValue()));
      entry.getValue().write(out);
    }
  }
  public void readFields(DataInput in) throws IOException {
    added.clear();
    for (int classes = in.readByte(); classes > 0; classes--) {
      in.readByte();
      added.add(in.readUTF());
    }
    for (int entries = in.readInt(); entries > 0; entries--) map.put((K) readItem(in), readItem(in));
  }
}

public class MapWritable extends WritableMap<Writable> {
  public MapWritable() { super(new HashMap<>()); }
  public MapWritable(MapWritable other) { this(); copyFrom(other); }
  public void readFields(DataInput in) throws IOException { map.clear(); super.readFields(in); }
  public boolean equals(Object other) { return other instanceof MapWritable && map.equals(((MapWritable) other).map); }
  public int hashCode() { return 1 + map.hashCode(); }
  public String toString() { return map.toString(); }
}

// Unlike MapWritable, it keeps its entries when it reads more, so a reused value grows.
public class SortedMapWritable<K extends WritableComparable<? super K>> extends WritableMap<K> implements SortedMap<K, Writable> {
  public SortedMapWritable() { super(new TreeMap<>()); }
  public SortedMapWritable(SortedMapWritable<K> other) { this(); copyFrom(other); }
  private SortedMap<K, Writable> sorted() { return (SortedMap<K, Writable>) map; }
  public java.util.Comparator<? super K> comparator() { return null; }
  public K firstKey() { return sorted().firstKey(); }
  public K lastKey() { return sorted().lastKey(); }
  public SortedMap<K, Writable> headMap(K to) { return sorted().headMap(to); }
  public SortedMap<K, Writable> tailMap(K from) { return sorted().tailMap(from); }
  public SortedMap<K, Writable> subMap(K from, K to) { return sorted().subMap(from, to); }
  public boolean equals(Object other) { return other instanceof SortedMapWritable && map.equals(((SortedMapWritable) other).map); }
  public int hashCode() { return map.hashCode(); }
}

public class WritableComparator implements RawComparator, Configurable {
  private static final HashMap<String, WritableComparator> DEFINED = new HashMap<>();
  private final Class<? extends WritableComparable> keyClass;
  private Configuration conf;
  private WritableComparable key1, key2;
  private DataInputBuffer buffer;

  protected WritableComparator() { this(null); }
  protected WritableComparator(Class<? extends WritableComparable> keyClass) { this(keyClass, null, false); }
  protected WritableComparator(Class<? extends WritableComparable> keyClass, boolean createInstances) { this(keyClass, null, createInstances); }
  protected WritableComparator(Class<? extends WritableComparable> keyClass, Configuration conf, boolean createInstances) {
    this.keyClass = keyClass;
    this.conf = conf != null ? conf : new Configuration();
    if (createInstances) {
      key1 = newKey();
      key2 = newKey();
      buffer = new DataInputBuffer();
    }
  }

  public static void define(Class c, WritableComparator comparator) { DEFINED.put(c.getName(), comparator); }
  public static WritableComparator get(Class<? extends WritableComparable> c) { return get(c, null); }
  public static WritableComparator get(Class<? extends WritableComparable> c, Configuration conf) {
    // Loading a class runs its static block, which is where it defines its comparator.
    ReflectionUtils.load(c.getName());
    WritableComparator comparator = DEFINED.get(c.getName());
    if (comparator == null) comparator = builtIn(c);
    if (comparator == null) comparator = new WritableComparator(c, conf, true);
    ReflectionUtils.setConf(comparator, conf);
    return comparator;
  }
  private static WritableComparator builtIn(Class<?> c) {
    if (c == Text.class) return new Text.Comparator();
    if (c == IntWritable.class) return new IntWritable.Comparator();
    if (c == LongWritable.class) return new LongWritable.Comparator();
    if (c == DoubleWritable.class) return new DoubleWritable.Comparator();
    if (c == FloatWritable.class) return new FloatWritable.Comparator();
    if (c == BytesWritable.class) return new BytesWritable.Comparator();
    return c == NullWritable.class ? new NullWritable.Comparator() : null;
  }

  public void setConf(Configuration conf) { this.conf = conf; }
  public Configuration getConf() { return conf; }
  public Class<? extends WritableComparable> getKeyClass() { return keyClass; }
  public WritableComparable newKey() { return ReflectionUtils.newInstance(keyClass, conf); }

  public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
    try {
      buffer.reset(b1, s1, l1);
      key1.readFields(buffer);
      buffer.reset(b2, s2, l2);
      key2.readFields(buffer);
    } catch (IOException failure) {
      throw new RuntimeException(failure);
    }
    return compare(key1, key2);
  }
  public int compare(WritableComparable a, WritableComparable b) { return a.compareTo(b); }
  public int compare(Object a, Object b) { return compare((WritableComparable) a, (WritableComparable) b); }

  public static native int compareBytes(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2);
  public static native int hashBytes(byte[] bytes, int offset, int length);
  public static int hashBytes(byte[] bytes, int length) { return hashBytes(bytes, 0, length); }
  public static int readUnsignedShort(byte[] bytes, int start) { return (bytes[start] & 0xff) << 8 | bytes[start + 1] & 0xff; }
  public static int readInt(byte[] bytes, int start) { return readUnsignedShort(bytes, start) << 16 | readUnsignedShort(bytes, start + 2); }
  public static long readLong(byte[] bytes, int start) { return (long) readInt(bytes, start) << 32 | readInt(bytes, start + 4) & 0xffffffffL; }
  public static float readFloat(byte[] bytes, int start) { return Float.intBitsToFloat(readInt(bytes, start)); }
  public static double readDouble(byte[] bytes, int start) { return Double.longBitsToDouble(readLong(bytes, start)); }
  public static int readVInt(byte[] bytes, int start) throws IOException { return (int) readVLong(bytes, start); }
  public static long readVLong(byte[] bytes, int start) throws IOException {
    int size = WritableUtils.decodeVIntSize(bytes[start]);
    if (start + size > bytes.length) throw new IOException("Not enough number of bytes for a zero-compressed integer");
    DataInputBuffer in = new DataInputBuffer();
    in.reset(bytes, start, size);
    return WritableUtils.readVLong(in);
  }
}

public final class WritableUtils {
  public static void writeVInt(DataOutput out, int value) throws IOException { writeVLong(out, value); }
  public static void writeVLong(DataOutput out, long value) throws IOException {
    int more = getVIntSize(value) - 1;
    out.writeByte(more == 0 ? (int) value : (value < 0 ? -120 : -112) - more);
    while (more-- > 0) out.writeByte((int) ((value < 0 ? ~value : value) >> 8 * more));
  }
  public static int getVIntSize(long value) {
    if (value >= -112 && value <= 127) return 1;
    return (71 - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) / 8 + 1;
  }
  public static int decodeVIntSize(byte first) { return first >= -112 ? 1 : first < -120 ? -119 - first : -111 - first; }
  public static boolean isNegativeVInt(byte first) { return first < -120 || first >= -112 && first < 0; }
  public static long readVLong(DataInput in) throws IOException {
    byte first = in.readByte();
    if (first >= -112) return first;
    long value = 0;
    for (int more = decodeVIntSize(first) - 1; more > 0; more--) value = value << 8 | in.readByte() & 0xff;
    return first < -120 ? ~value : value;
  }
  public static int readVInt(DataInput in) throws IOException {
    long value = readVLong(in);
    if (value != (int) value) throw new IOException("value too long to fit in integer");
    return (int) value;
  }
  public static void writeString(DataOutput out, String string) throws IOException {
    Text text = string == null ? null : new Text(string);
    out.writeInt(text == null ? -1 : text.getLength());
    if (text != null) out.write(text.getBytes(), 0, text.getLength());
  }
  public static String readString(DataInput in) throws IOException {
    int length = in.readInt();
    if (length == -1) return null;
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return Text.decode(bytes);
  }
  public static void writeStringArray(DataOutput out, String[] strings) throws IOException {
    out.writeInt(strings.length);
    for (String string : strings) writeString(out, string);
  }
  public static String[] readStringArray(DataInput in) throws IOException {
    int length = in.readInt();
    if (length == -1) return null;
    String[] strings = new String[length];
    for (int i = 0; i < length; i++) strings[i] = readString(in);
    return strings;
  }
  public static void writeEnum(DataOutput out, Enum<?> value) throws IOException { Text.writeString(out, value.name()); }
  public static <T extends Enum<T>> T readEnum(DataInput in, Class<T> type) throws IOException { return Enum.valueOf(type, Text.readString(in)); }
  public static <T extends Writable> T clone(T original, Configuration conf) {
    try {
      return ReflectionUtils.copy(conf, original, (T) ReflectionUtils.newInstance(original.getClass(), conf));
    } catch (IOException failure) {
      throw new RuntimeException("Error writing/reading clone buffer", failure);
    }
  }
}

public class DataInputBuffer extends DataInputStream {
  private final ByteArrayInputStream source;
  public DataInputBuffer() { this(new ByteArrayInputStream(new byte[0])); }
  private DataInputBuffer(ByteArrayInputStream source) { super(source); this.source = source; }
  public void reset(byte[] input, int length) { reset(input, 0, length); }
  public void reset(byte[] input, int start, int length) {
    source.buf = input;
    source.pos = start;
    source.count = start + length;
  }
  long number(int length) throws IOException {
    ByteArrayInputStream source = this.source;
    int at = source.pos;
    if (in != source || length > source.count - at) return super.number(length);
    source.pos = at + length;
    return Wire.get(source.buf, at, length);
  }
  String text() throws IOException {
    int length = (int) number(2), at = source.pos;
    if (in != source || length > source.count - at) {
      byte[] bytes = new byte[length];
      readFully(bytes);
      return Wire.decode(bytes, 0, length);
    }
    source.pos = at + length;
    return Wire.decode(source.buf, at, length);
  }
  public byte[] getData() { return source.buf; }
  public int getPosition() { return source.pos; }
  public int getLength() { return source.count; }
}

public class DataOutputBuffer extends DataOutputStream {
  private final ByteArrayOutputStream sink;
  public DataOutputBuffer() { this(32); }
  public DataOutputBuffer(int size) { this(new ByteArrayOutputStream(size)); }
  private DataOutputBuffer(ByteArrayOutputStream sink) { super(sink); this.sink = sink; }
  public byte[] getData() { return sink.buf; }
  public int getLength() { return sink.count; }
  public DataOutputBuffer reset() {
    written = 0;
    sink.reset();
    return this;
  }
  public void write(DataInput in, int length) throws IOException {
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    sink.write(bytes, 0, length);
  }
  public void writeTo(OutputStream to) throws IOException { to.write(sink.buf, 0, sink.count); }
}

public class IOUtils {
  public static void readFully(InputStream in, byte[] buffer, int offset, int length) throws IOException {
    while (length > 0) {
      int count = in.read(buffer, offset, length);
      if (count < 0) throw new IOException("Premature EOF from inputStream");
      offset += count;
      length -= count;
    }
  }
  public static void skipFully(InputStream in, long length) throws IOException {
    while (length > 0) {
      long skipped = in.skip(length);
      if (skipped == 0 && in.read() < 0) throw new EOFException("Premature EOF from inputStream");
      length -= Math.max(skipped, 1);
    }
  }
  public static void copyBytes(InputStream in, OutputStream out, int bufferSize) throws IOException {
    byte[] buffer = new byte[bufferSize];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) out.write(buffer, 0, count);
  }
  public static void copyBytes(InputStream in, OutputStream out, int bufferSize, boolean close) throws IOException {
    try {
      copyBytes(in, out, bufferSize);
    } finally {
      if (close) closeStreams(out, in);
    }
  }
  public static void copyBytes(InputStream in, OutputStream out, Configuration conf) throws IOException { copyBytes(in, out, conf, true); }
  public static void copyBytes(InputStream in, OutputStream out, Configuration conf, boolean close) throws IOException {
    copyBytes(in, out, conf.getInt("io.file.buffer.size", 4096), close);
  }
  public static native void copyBytes(InputStream in, OutputStream out, long count, boolean close) throws IOException;
  public static void closeStream(Closeable stream) {
    try {
      if (stream != null) stream.close();
    } catch (Throwable ignored) {
      // Hadoop only logs it.
    }
  }
  public static void closeStreams(Closeable... streams) { for (Closeable stream : streams) closeStream(stream); }
}
