package java.io;

public interface DataInput {
  void readFully(byte[] bytes) throws IOException;
  void readFully(byte[] bytes, int offset, int length) throws IOException;
  int skipBytes(int count) throws IOException;
  boolean readBoolean() throws IOException;
  byte readByte() throws IOException;
  int readUnsignedByte() throws IOException;
  short readShort() throws IOException;
  int readUnsignedShort() throws IOException;
  char readChar() throws IOException;
  int readInt() throws IOException;
  long readLong() throws IOException;
  float readFloat() throws IOException;
  double readDouble() throws IOException;
  String readLine() throws IOException;
  String readUTF() throws IOException;
}

public class DataInputStream extends FilterInputStream implements DataInput {
  private final byte[] scratch = new byte[8];
  public DataInputStream(InputStream in) { super(in); }
  // DataInputBuffer overrides these two with quicker ones.
  long number(int length) throws IOException {
    int count = in.read(scratch, 0, length);
    if (count < 0) throw new EOFException();
    if (count < length) readFully(scratch, count, length - count);
    return Wire.get(scratch, 0, length);
  }
  String text() throws IOException { return readUTF(this); }
  public final void readFully(byte[] bytes) throws IOException {
    readFully(bytes, 0, bytes.length);
  }
  public final void readFully(byte[] bytes, int offset, int length) throws IOException {
    if ((offset | length) < 0 || length > bytes.length - offset)
      Objects.checkFromIndexSize(offset, length, bytes.length);
    while (length > 0) {
      int count = in.read(bytes, offset, length);
      if (count < 0) throw new EOFException();
      offset += count;
      length -= count;
    }
  }
  public final int skipBytes(int wanted) throws IOException {
    int done = 0;
    for (int count; done < wanted && (count = (int) in.skip(wanted - done)) > 0;) done += count;
    return done;
  }
  public final int readUnsignedByte() throws IOException {
    int b = in.read();
    if (b < 0) throw new EOFException();
    return b;
  }
  public final boolean readBoolean() throws IOException { return readUnsignedByte() != 0; }
  public final byte readByte() throws IOException { return (byte) readUnsignedByte(); }
  public final short readShort() throws IOException { return (short) number(2); }
  public final int readUnsignedShort() throws IOException { return (int) number(2); }
  public final char readChar() throws IOException { return (char) number(2); }
  public final int readInt() throws IOException { return (int) number(4); }
  public final long readLong() throws IOException { return number(8); }
  public final float readFloat() throws IOException {
    return Float.intBitsToFloat((int) number(4));
  }
  public final double readDouble() throws IOException { return Double.longBitsToDouble(number(8)); }
  public final String readUTF() throws IOException { return text(); }
  public static final String readUTF(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readUnsignedShort()];
    in.readFully(bytes, 0, bytes.length);
    return Wire.decode(bytes, 0, bytes.length);
  }
  public final String readLine() throws IOException {
    StringBuilder line = new StringBuilder();
    int b = in.read();
    if (b < 0) return null;
    for (; b >= 0 && b != '\n' && b != '\r'; b = in.read()) line.append((char) b);
    if (b == '\r' && (b = in.read()) >= 0 && b != '\n') {
      if (!(in instanceof PushbackInputStream)) in = new PushbackInputStream(in);
      ((PushbackInputStream) in).unread(b);
    }
    return line.toString();
  }
}

public interface DataOutput {
  void write(int b) throws IOException;
  void write(byte[] bytes) throws IOException;
  void write(byte[] bytes, int offset, int length) throws IOException;
  void writeBoolean(boolean value) throws IOException;
  void writeByte(int value) throws IOException;
  void writeShort(int value) throws IOException;
  void writeChar(int value) throws IOException;
  void writeInt(int value) throws IOException;
  void writeLong(long value) throws IOException;
  void writeFloat(float value) throws IOException;
  void writeDouble(double value) throws IOException;
  void writeBytes(String text) throws IOException;
  void writeChars(String text) throws IOException;
  void writeUTF(String text) throws IOException;
}

/**
 * Each number and each writeUTF is one write to the inner stream, as in JDK 17. A spill can start
 * between two writes.
 */
public class DataOutputStream extends FilterOutputStream implements DataOutput {
  protected int written;
  private final byte[] scratch = new byte[8];
  public DataOutputStream(OutputStream out) { super(out); }
  // The stream that serializes a map's output overrides this with a quicker one.
  void number(int length, long value) throws IOException {
    Wire.put(scratch, 0, length, value);
    out.write(scratch, 0, length);
    written += length;
  }
  public void write(int b) throws IOException {
    out.write(b);
    written++;
  }
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    written += length;
  }
  public final void writeBoolean(boolean value) throws IOException { writeByte(value ? 1 : 0); }
  public final void writeByte(int value) throws IOException {
    out.write(value);
    written++;
  }
  public final void writeShort(int value) throws IOException { number(2, value); }
  public final void writeChar(int value) throws IOException { number(2, value); }
  public final void writeInt(int value) throws IOException { number(4, value); }
  public final void writeLong(long value) throws IOException { number(8, value); }
  public final void writeFloat(float value) throws IOException {
    number(4, Float.floatToIntBits(value));
  }
  public final void writeDouble(double value) throws IOException {
    number(8, Double.doubleToLongBits(value));
  }
  public final void writeBytes(String text) throws IOException {
    for (int i = 0; i < text.length(); i++) writeByte((byte) text.charAt(i));
  }
  public final void writeChars(String text) throws IOException {
    for (int i = 0; i < text.length(); i++) number(2, text.charAt(i));
  }
  public final void writeUTF(String text) throws IOException {
    byte[] bytes = Wire.encode(text);
    write(bytes, 0, bytes.length);
  }
  public final int size() { return written < 0 ? Integer.MAX_VALUE : written; }
}

/** Big-endian numbers and modified UTF-8. */
final class Wire {
  public static native void put(byte[] bytes, int offset, int length, long value);
  public static native long get(byte[] bytes, int offset, int length);
  /** The text's bytes after their two-byte count. */
  static native byte[] encode(String text) throws UTFDataFormatException;
  static native String decode(byte[] bytes, int offset, int length) throws UTFDataFormatException;
}
