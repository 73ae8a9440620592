package java.nio;

/** Big-endian, over an array. */
public final class ByteBuffer {
  private final byte[] bytes;
  private int position, limit;
  private int mark = -1;
  private ByteBuffer(byte[] bytes, int position, int limit) {
    this.bytes = bytes;
    this.position = position;
    this.limit = limit;
  }
  public static ByteBuffer allocate(int capacity) {
    if (capacity < 0) throw new IllegalArgumentException("capacity < 0: (" + capacity + " < 0)");
    return wrap(new byte[capacity]);
  }
  public static ByteBuffer wrap(byte[] bytes) { return new ByteBuffer(bytes, 0, bytes.length); }
  public static ByteBuffer wrap(byte[] bytes, int offset, int length) {
    if (offset < 0 || length < 0 || length > bytes.length - offset)
      throw new IndexOutOfBoundsException();
    return new ByteBuffer(bytes, offset, offset + length);
  }
  private int place(int index, int length) {
    if (index < 0 || length > limit - index) throw new IndexOutOfBoundsException();
    return index;
  }
  private int reading(int length) {
    if (length > remaining()) throw new BufferUnderflowException();
    return (position += length) - length;
  }
  private int writing(int length) {
    if (length > remaining()) throw new BufferOverflowException();
    return (position += length) - length;
  }
  private static int within(String name, int value, String bound, int most) {
    if (value < 0) throw new IllegalArgumentException(name + " < 0: (" + value + " < 0)");
    if (value > most)
      throw new IllegalArgumentException(name + " > " + bound + ": (" + value + " > " + most + ")");
    return value;
  }
  public byte[] array() { return bytes; }
  public boolean hasArray() { return true; }
  public int arrayOffset() { return 0; }
  public int capacity() { return bytes.length; }
  public int position() { return position; }
  public int limit() { return limit; }
  public int remaining() { return limit - position; }
  public boolean hasRemaining() { return position < limit; }
  public ByteBuffer position(int to) {
    position = within("newPosition", to, "limit", limit);
    if (mark > to) mark = -1;
    return this;
  }
  public ByteBuffer limit(int to) {
    limit = within("newLimit", to, "capacity", bytes.length);
    return position(Math.min(position, limit));
  }
  public ByteBuffer mark() {
    mark = position;
    return this;
  }
  public ByteBuffer reset() {
    if (mark < 0) throw new InvalidMarkException();
    position = mark;
    return this;
  }
  public ByteBuffer rewind() {
    position = 0;
    mark = -1;
    return this;
  }
  public ByteBuffer flip() {
    limit = position;
    return rewind();
  }
  public ByteBuffer clear() {
    limit = bytes.length;
    return rewind();
  }
  public ByteBuffer duplicate() {
    ByteBuffer copy = new ByteBuffer(bytes, position, limit);
    copy.mark = mark;
    return copy;
  }
  public ByteBuffer get(byte[] to) { return get(to, 0, to.length); }
  public ByteBuffer put(byte[] from) { return put(from, 0, from.length); }
  public ByteBuffer get(byte[] to, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, to.length);
    System.arraycopy(bytes, reading(length), to, offset, length);
    return this;
  }
  public ByteBuffer put(byte[] from, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, from.length);
    System.arraycopy(from, offset, bytes, writing(length), length);
    return this;
  }
  public char getChar() { return getChar(reading(2)); }
  public char getChar(int index) { return (char) Wire.get(bytes, place(index, 2), 2); }
  public ByteBuffer putChar(char value) { return putChar(writing(2), value); }
  public ByteBuffer putChar(int index, char value) {
    Wire.put(bytes, place(index, 2), 2, value);
    return this;
  }
  public short getShort() { return getShort(reading(2)); }
  public short getShort(int index) { return (short) Wire.get(bytes, place(index, 2), 2); }
  public ByteBuffer putShort(short value) { return putShort(writing(2), value); }
  public ByteBuffer putShort(int index, short value) {
    Wire.put(bytes, place(index, 2), 2, value);
    return this;
  }
  public int getInt() { return getInt(reading(4)); }
  public int getInt(int index) { return (int) Wire.get(bytes, place(index, 4), 4); }
  public ByteBuffer putInt(int value) { return putInt(writing(4), value); }
  public ByteBuffer putInt(int index, int value) {
    Wire.put(bytes, place(index, 4), 4, value);
    return this;
  }
  public long getLong() { return getLong(reading(8)); }
  public long getLong(int index) { return Wire.get(bytes, place(index, 8), 8); }
  public ByteBuffer putLong(long value) { return putLong(writing(8), value); }
  public ByteBuffer putLong(int index, long value) {
    Wire.put(bytes, place(index, 8), 8, value);
    return this;
  }
  public float getFloat() { return getFloat(reading(4)); }
  public float getFloat(int index) {
    return Float.intBitsToFloat((int) Wire.get(bytes, place(index, 4), 4));
  }
  public ByteBuffer putFloat(float value) { return putFloat(writing(4), value); }
  public ByteBuffer putFloat(int index, float value) {
    Wire.put(bytes, place(index, 4), 4, Float.floatToRawIntBits(value));
    return this;
  }
  public double getDouble() { return getDouble(reading(8)); }
  public double getDouble(int index) {
    return Double.longBitsToDouble(Wire.get(bytes, place(index, 8), 8));
  }
  public ByteBuffer putDouble(double value) { return putDouble(writing(8), value); }
  public ByteBuffer putDouble(int index, double value) {
    Wire.put(bytes, place(index, 8), 8, Double.doubleToRawLongBits(value));
    return this;
  }
  public byte get() { return get(reading(1)); }
  public byte get(int index) { return (byte) Wire.get(bytes, place(index, 1), 1); }
  public ByteBuffer put(byte value) { return put(writing(1), value); }
  public ByteBuffer put(int index, byte value) {
    Wire.put(bytes, place(index, 1), 1, value);
    return this;
  }
  public boolean equals(Object other) {
    return other instanceof ByteBuffer && Arrays.equals(rest(), ((ByteBuffer) other).rest());
  }
  private byte[] rest() { return Arrays.copyOfRange(bytes, position, limit); }
  public int hashCode() {
    int hash = 1;
    for (int i = limit - 1; i >= position; i--) hash = 31 * hash + bytes[i];
    return hash;
  }
  public String toString() {
    return "java.nio.HeapByteBuffer[pos=" + position + " lim=" + limit + " cap=" + bytes.length
        + "]";
  }
}
