package java.io;

public class BufferedReader extends PieceReader {
  private final Reader in;
  private final char[] buffer = new char[8192];
  public BufferedReader(Reader in) { this.in = Objects.requireNonNull(in); }
  public BufferedReader(Reader in, int size) {
    this(in);
    if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
  }
  String nextPiece() throws IOException {
    int count = in.read(buffer, 0, buffer.length);
    return count < 0 ? null : new String(buffer, 0, count);
  }
  boolean hasMoreReady() throws IOException { return in.ready(); }
  private static native int endOfLine(String text, int from);
  public String readLine() throws IOException {
    if (!fill()) return null;
    StringBuilder line = new StringBuilder();
    do {
      int end = endOfLine(piece, at);
      line.append(piece.substring(at, end));
      at = end;
      if (end < piece.length()) {
        if (piece.charAt(at++) == '\r' && fill() && piece.charAt(at) == '\n') at++;
        break;
      }
    } while (fill());
    return line.toString();
  }
  public Stream<String> lines() {
    return Stream.generate(this::readLineUnchecked).takeWhile(line -> line != null);
  }
  private String readLineUnchecked() {
    try {
      return readLine();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
  public void close() throws IOException {
    if (piece != null) in.close();
    piece = null;
  }
}

public class BufferedWriter extends Writer {
  private final Writer out;
  private char[] buffer;
  private int count;
  public BufferedWriter(Writer out) { this(out, 8192); }
  public BufferedWriter(Writer out, int size) {
    if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
    this.out = Objects.requireNonNull(out);
    buffer = new char[size];
  }
  private void checkOpen() throws IOException {
    if (buffer == null) throw new IOException("Stream closed");
  }
  private void drain() throws IOException {
    checkOpen();
    if (count > 0) out.write(buffer, 0, count);
    count = 0;
  }
  public void write(char[] chars, int offset, int length) throws IOException {
    checkOpen();
    if (length < buffer.length)
      write(new String(chars, offset, length), 0, length);
    else {
      drain();
      out.write(chars, offset, length);
    }
  }
  public void write(String text, int offset, int length) throws IOException {
    checkOpen();
    while (length > 0) {
      int part = Math.min(length, buffer.length - count);
      text.getChars(offset, offset + part, buffer, count);
      count += part;
      offset += part;
      length -= part;
      if (count == buffer.length) drain();
    }
  }
  public void newLine() throws IOException { write("\n"); }
  public void flush() throws IOException {
    drain();
    out.flush();
  }
  public void close() throws IOException {
    if (buffer == null) return;
    drain();
    buffer = null;
    out.close();
  }
}

/** Holds back a high surrogate until the next write brings its other half. */
final class HalfPair {
  String held = "";
  String complete(String text) {
    text = held.isEmpty() ? text : held + text;
    int end = text.length();
    if (end > 0 && Character.isHighSurrogate(text.charAt(end - 1))) end--;
    held = text.substring(end);
    return text.substring(0, end);
  }
}

public class InputStreamReader extends PieceReader {
  private final InputStream in;
  private int charset;
  private final byte[] bytes = new byte[8192];
  private int held;
  public InputStreamReader(InputStream in) { this(in, Charset.defaultCharset()); }
  public InputStreamReader(InputStream in, String charset) throws UnsupportedEncodingException {
    this(in, Charset.named(charset));
  }
  public InputStreamReader(InputStream in, Charset charset) {
    this.in = Objects.requireNonNull(in);
    this.charset = charset.id;
  }
  String nextPiece() throws IOException {
    int count = in.read(bytes, held, bytes.length - held);
    if (count < 0 && held == 0) return null;
    held += Math.max(count, 0);
    int whole = count < 0 ? held : Charset.wholeLength(charset, bytes, held);
    String text = Charset.decode(charset, bytes, 0, whole);
    if (charset == Charset.UTF_16 && whole > 0)
      charset = bytes[0] == -1 && bytes[1] == -2 ? Charset.UTF_16LE : Charset.UTF_16BE;
    held -= whole;
    System.arraycopy(bytes, whole, bytes, 0, held);
    return text;
  }
  boolean hasMoreReady() throws IOException { return held > 0 || in.available() > 0; }
  public void close() throws IOException {
    if (piece != null) in.close();
    piece = null;
  }
}

/** Holds 8,192 bytes as the JDK's does, so a writer that is never closed loses the same ones. */
public class OutputStreamWriter extends Writer {
  private final OutputStream out;
  private int charset;
  private final HalfPair pending = new HalfPair();
  private byte[] buffer = new byte[8192];
  private int count;
  public OutputStreamWriter(OutputStream out) { this(out, Charset.defaultCharset()); }
  public OutputStreamWriter(OutputStream out, String charset) throws UnsupportedEncodingException {
    this(out, Charset.named(charset));
  }
  public OutputStreamWriter(OutputStream out, Charset charset) {
    this.out = Objects.requireNonNull(out);
    this.charset = charset.id;
  }
  private void checkOpen() throws IOException {
    if (buffer == null) throw new IOException("Stream closed");
  }
  private void drain() throws IOException {
    if (count > 0) out.write(buffer, 0, count);
    count = 0;
  }
  private void encode(String text) throws IOException {
    byte[] bytes = Charset.encode(charset, text);
    if (charset == Charset.UTF_16 && bytes.length > 0) charset = Charset.UTF_16BE;
    for (int at = 0; at < bytes.length;) {
      int part = Math.min(bytes.length - at, buffer.length - count);
      System.arraycopy(bytes, at, buffer, count, part);
      if (at + part < bytes.length)
        part = Charset.wholeLength(charset, buffer, buffer.length) - count;
      count += part;
      at += part;
      if (at < bytes.length) drain();
    }
  }
  public void write(char[] chars, int offset, int length) throws IOException {
    checkOpen();
    encode(pending.complete(new String(chars, offset, length)));
  }
  public void flush() throws IOException {
    checkOpen();
    drain();
    out.flush();
  }
  public void close() throws IOException {
    if (buffer == null) return;
    encode(pending.held);
    flush();
    buffer = null;
    out.close();
  }
}

/** A reader whose text comes in pieces. */
abstract class PieceReader extends Reader {
  String piece = "";
  int at;
  /** Null at the end. */
  abstract String nextPiece() throws IOException;
  abstract boolean hasMoreReady() throws IOException;
  final void checkOpen() throws IOException {
    if (piece == null) throw new IOException("Stream closed");
  }
  final boolean fill() throws IOException {
    checkOpen();
    while (at == piece.length()) {
      String next = nextPiece();
      if (next == null) return false;
      piece = next;
      at = 0;
    }
    return true;
  }
  public boolean ready() throws IOException {
    checkOpen();
    return at < piece.length() || hasMoreReady();
  }
  public int read() throws IOException { return fill() ? piece.charAt(at++) : -1; }
  public int read(char[] chars, int offset, int length) throws IOException {
    if (offset < 0 || length < 0 || length > chars.length - offset)
      throw new IndexOutOfBoundsException();
    int done = 0;
    while (done < length && (done == 0 || ready()) && fill()) {
      int part = Math.min(length - done, piece.length() - at);
      piece.getChars(at, at + part, chars, offset + done);
      at += part;
      done += part;
    }
    return done == 0 && length > 0 ? -1 : done;
  }
}

public abstract class Reader implements Closeable {
  protected Reader() {}
  public abstract int read(char[] chars, int offset, int length) throws IOException;
  public abstract void close() throws IOException;
  public int read() throws IOException {
    char[] one = new char[1];
    return read(one, 0, 1) < 0 ? -1 : one[0];
  }
  public int read(char[] chars) throws IOException { return read(chars, 0, chars.length); }
  public long skip(long wanted) throws IOException {
    if (wanted < 0) throw new IllegalArgumentException("skip value is negative");
    long done = 0;
    while (done < wanted && read() >= 0) done++;
    return done;
  }
  public boolean ready() throws IOException { return false; }
}

public class StringReader extends PieceReader {
  public StringReader(String text) { piece = Objects.requireNonNull(text); }
  String nextPiece() { return null; }
  boolean hasMoreReady() { return true; }
  public void close() { piece = null; }
}

public class StringWriter extends Writer {
  private final StringBuffer text = new StringBuffer();
  public StringWriter() {}
  public StringWriter(int size) {}
  public void write(int c) { text.append((char) c); }
  public void write(char[] chars, int offset, int length) {
    text.append(new String(chars, offset, length));
  }
  public void write(String part) { text.append(part); }
  public void write(String part, int offset, int length) {
    text.append(part, offset, offset + length);
  }
  public StringWriter append(CharSequence part) {
    text.append(part);
    return this;
  }
  public StringWriter append(char c) {
    text.append(c);
    return this;
  }
  public StringWriter append(CharSequence part, int start, int end) {
    return append((part == null ? "null" : part).subSequence(start, end));
  }
  public StringBuffer getBuffer() { return text; }
  public String toString() { return text.toString(); }
  public void flush() {}
  public void close() throws IOException {}
}

public abstract class Writer implements Appendable, Closeable, Flushable {
  protected Writer() {}
  public abstract void write(char[] chars, int offset, int length) throws IOException;
  public abstract void flush() throws IOException;
  public abstract void close() throws IOException;
  public void write(int c) throws IOException { write(new char[] {(char) c}, 0, 1); }
  public void write(char[] chars) throws IOException { write(chars, 0, chars.length); }
  public void write(String text) throws IOException { write(text, 0, text.length()); }
  public void write(String text, int offset, int length) throws IOException {
    write(text.substring(offset, offset + length).toCharArray(), 0, length);
  }
  public Writer append(CharSequence text) throws IOException {
    write(String.valueOf(text));
    return this;
  }
  public Writer append(CharSequence text, int start, int end) throws IOException {
    return append(String.valueOf(text).substring(start, end));
  }
  public Writer append(char c) throws IOException {
    write(c);
    return this;
  }
}
