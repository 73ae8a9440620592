package java.io;

public class BufferedInputStream extends FilterInputStream {
  protected byte[] buf;
  protected int count, pos;
  protected int markpos = -1;
  protected int marklimit;
  public BufferedInputStream(InputStream in) { this(in, 8192); }
  public BufferedInputStream(InputStream in, int size) {
    super(in);
    if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
    buf = new byte[size];
  }
  private void checkOpen() throws IOException {
    if (buf == null || in == null) throw new IOException("Stream closed");
  }
  private boolean fill() throws IOException {
    checkOpen();
    if (pos < count) return true;
    if (markpos == 0 && pos == buf.length) {
      if (pos >= marklimit)
        markpos = -1;
      else
        buf = Arrays.copyOf(buf, Math.min(2 * pos, marklimit));
    }
    if (markpos < 0)
      pos = 0;
    else if (pos == buf.length) {
      pos -= markpos;
      System.arraycopy(buf, markpos, buf, 0, pos);
      markpos = 0;
    }
    count = pos + Math.max(0, in.read(buf, pos, buf.length - pos));
    return pos < count;
  }
  public int read() throws IOException { return fill() ? buf[pos++] & 0xff : -1; }
  public int read(byte[] bytes, int offset, int length) throws IOException {
    checkOpen();
    if (offset < 0 || length < 0 || length > bytes.length - offset)
      throw new IndexOutOfBoundsException();
    int done = 0;
    while (done < length && (done == 0 || in.available() > 0)) {
      int part = length - done;
      if (pos >= count && part >= buf.length && markpos < 0)
        part = in.read(bytes, offset + done, part);
      else if (fill()) {
        part = Math.min(part, count - pos);
        System.arraycopy(buf, pos, bytes, offset + done, part);
        pos += part;
      } else
        part = -1;
      if (part <= 0) return done == 0 ? part : done;
      done += part;
    }
    return done;
  }
  public long skip(long wanted) throws IOException {
    if (wanted <= 0) return 0;
    if (pos >= count && markpos < 0) return in.skip(wanted);
    int part = fill() ? (int) Math.min(wanted, count - pos) : 0;
    pos += part;
    return part;
  }
  public int available() throws IOException {
    checkOpen();
    return count - pos + in.available();
  }
  public boolean markSupported() { return true; }
  public void mark(int limit) {
    marklimit = limit;
    markpos = pos;
  }
  public void reset() throws IOException {
    checkOpen();
    if (markpos < 0) throw new IOException("Resetting to invalid mark");
    pos = markpos;
  }
  public void close() throws IOException {
    if (buf != null && in != null) in.close();
    buf = null;
  }
}

public class BufferedOutputStream extends FilterOutputStream {
  protected byte[] buf;
  protected int count;
  public BufferedOutputStream(OutputStream out) { this(out, 8192); }
  public BufferedOutputStream(OutputStream out, int size) {
    super(out);
    if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
    buf = new byte[size];
  }
  private void drain() throws IOException {
    if (count > 0) out.write(buf, 0, count);
    count = 0;
  }
  public void write(int b) throws IOException {
    if (count == buf.length) drain();
    buf[count++] = (byte) b;
  }
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (length > buf.length - count) drain();
    if (length >= buf.length)
      out.write(bytes, offset, length);
    else {
      System.arraycopy(bytes, offset, buf, count, length);
      count += length;
    }
  }
  public void flush() throws IOException {
    drain();
    out.flush();
  }
}

public class ByteArrayInputStream extends InputStream {
  public int readNBytes(byte[] bytes, int offset, int length) { return Math.max(0, read(bytes, offset, length)); }
  protected byte[] buf;
  protected int pos, mark, count;
  public ByteArrayInputStream(byte[] bytes) {
    buf = bytes;
    count = bytes.length;
  }
  public ByteArrayInputStream(byte[] bytes, int offset, int length) {
    buf = bytes;
    pos = offset;
    mark = offset;
    count = Math.min(offset + length, bytes.length);
  }
  public int read() { return pos < count ? buf[pos++] & 0xff : -1; }
  public int read(byte[] bytes, int offset, int length) {
    if ((offset | length) < 0 || length > bytes.length - offset)
      Objects.checkFromIndexSize(offset, length, bytes.length);
    if (pos >= count) return -1;
    if (length > count - pos) length = count - pos;
    System.arraycopy(buf, pos, bytes, offset, length);
    pos += length;
    return length;
  }
  public byte[] readAllBytes() {
    byte[] rest = Arrays.copyOfRange(buf, pos, count);
    pos = count;
    return rest;
  }
  public long skip(long wanted) {
    int part = (int) Math.max(0, Math.min(wanted, count - pos));
    pos += part;
    return part;
  }
  public int available() { return count - pos; }
  public boolean markSupported() { return true; }
  public void mark(int limit) { mark = pos; }
  public void reset() { pos = mark; }
}

public class ByteArrayOutputStream extends OutputStream {
  protected byte[] buf;
  protected int count;
  public ByteArrayOutputStream() { this(32); }
  public ByteArrayOutputStream(int size) {
    if (size < 0) throw new IllegalArgumentException("Negative initial size: " + size);
    buf = new byte[size];
  }
  private void grow(int more) { buf = Arrays.copyOf(buf, Math.max(count + more, 2 * buf.length)); }
  public void write(int b) {
    if (count == buf.length) grow(1);
    buf[count++] = (byte) b;
  }
  public void write(byte[] bytes, int offset, int length) {
    if ((offset | length) < 0 || length > bytes.length - offset)
      Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length > buf.length - count) grow(length);
    System.arraycopy(bytes, offset, buf, count, length);
    count += length;
  }
  public void writeBytes(byte[] bytes) { write(bytes, 0, bytes.length); }
  public void writeTo(OutputStream out) throws IOException { out.write(buf, 0, count); }
  public void reset() { count = 0; }
  public int size() { return count; }
  public byte[] toByteArray() { return Arrays.copyOf(buf, count); }
  public String toString() { return new String(buf, 0, count); }
  public String toString(String charset) throws UnsupportedEncodingException {
    return new String(buf, 0, count, charset);
  }
  public String toString(Charset charset) { return new String(buf, 0, count, charset); }
}

public interface Closeable extends AutoCloseable {
  void close() throws IOException;
}

public class FilterInputStream extends InputStream {
  protected InputStream in;
  protected FilterInputStream(InputStream in) { this.in = in; }
  public int read() throws IOException { return in.read(); }
  public int read(byte[] bytes, int offset, int length) throws IOException {
    return in.read(bytes, offset, length);
  }
  public long skip(long count) throws IOException { return in.skip(count); }
  public int available() throws IOException { return in.available(); }
  public void close() throws IOException { in.close(); }
  public boolean markSupported() { return in.markSupported(); }
  public void mark(int limit) { in.mark(limit); }
  public void reset() throws IOException { in.reset(); }
}

public class FilterOutputStream extends OutputStream {
  protected OutputStream out;
  private boolean closed;
  public FilterOutputStream(OutputStream out) { this.out = out; }
  public void write(int b) throws IOException { out.write(b); }
  public void flush() throws IOException { out.flush(); }
  public void close() throws IOException {
    if (closed) return;
    closed = true;
    try {
      flush();
    } finally {
      out.close();
    }
  }
}

public interface Flushable {
  void flush() throws IOException;
}

public abstract class InputStream implements Closeable {
  public InputStream() {}
  public abstract int read() throws IOException;
  public int read(byte[] bytes) throws IOException { return read(bytes, 0, bytes.length); }
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    for (int count = 0; count < length; count++) {
      int b = read();
      if (b < 0) return count == 0 ? -1 : count;
      bytes[offset + count] = (byte) b;
    }
    return length;
  }
  public int readNBytes(byte[] bytes, int offset, int length) throws IOException {
    int done = 0;
    for (int count; done < length && (count = read(bytes, offset + done, length - done)) >= 0;)
      done += count;
    return done;
  }
  public byte[] readNBytes(int length) throws IOException {
    byte[] bytes = new byte[length];
    return Arrays.copyOf(bytes, readNBytes(bytes, 0, length));
  }
  public byte[] readAllBytes() throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    transferTo(all);
    return all.toByteArray();
  }
  public long transferTo(OutputStream out) throws IOException {
    byte[] buffer = new byte[8192];
    long done = 0;
    for (int count; (count = read(buffer, 0, buffer.length)) >= 0; done += count)
      out.write(buffer, 0, count);
    return done;
  }
  public long skip(long wanted) throws IOException {
    byte[] buffer = new byte[2048];
    long done = 0;
    for (int count; done < wanted
        && (count = read(buffer, 0, (int) Math.min(buffer.length, wanted - done))) >= 0;)
      done += count;
    return done;
  }
  public int available() throws IOException { return 0; }
  public void close() throws IOException {}
  public boolean markSupported() { return false; }
  public void mark(int limit) {}
  public void reset() throws IOException { throw new IOException("mark/reset not supported"); }
}

public abstract class OutputStream implements Closeable, Flushable {
  public OutputStream() {}
  public abstract void write(int b) throws IOException;
  public void write(byte[] bytes) throws IOException { write(bytes, 0, bytes.length); }
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    for (int i = 0; i < length; i++) write(bytes[offset + i]);
  }
  public void flush() throws IOException {}
  public void close() throws IOException {}
}

public class PushbackInputStream extends FilterInputStream {
  protected byte[] buf;
  protected int pos;
  public PushbackInputStream(InputStream in) { this(in, 1); }
  public PushbackInputStream(InputStream in, int size) {
    super(in);
    if (size <= 0) throw new IllegalArgumentException("size <= 0");
    buf = new byte[size];
    pos = size;
  }
  public void unread(int b) throws IOException { unread(new byte[] {(byte) b}); }
  public void unread(byte[] bytes) throws IOException { unread(bytes, 0, bytes.length); }
  public void unread(byte[] bytes, int offset, int length) throws IOException {
    if (length > pos) throw new IOException("Push back buffer is full");
    pos -= length;
    System.arraycopy(bytes, offset, buf, pos, length);
  }
  public int read() throws IOException { return pos < buf.length ? buf[pos++] & 0xff : in.read(); }
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int held = Math.min(length, buf.length - pos);
    System.arraycopy(buf, pos, bytes, offset, held);
    pos += held;
    int count = held == length ? 0 : in.read(bytes, offset + held, length - held);
    return count < 0 && held == 0 ? -1 : held + Math.max(count, 0);
  }
  public long skip(long wanted) throws IOException {
    if (wanted <= 0) return 0;
    int held = (int) Math.min(wanted, buf.length - pos);
    pos += held;
    return held + (wanted > held ? in.skip(wanted - held) : 0);
  }
  public int available() throws IOException { return buf.length - pos + in.available(); }
  public boolean markSupported() { return false; }
}

public interface Serializable {}
