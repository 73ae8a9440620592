package java.io;

public class PrintStream extends FilterOutputStream implements Appendable, Closeable {
  private Charset charset = Charset.defaultCharset();
  private boolean flushes;
  private boolean failed;
  private final HalfPair pending = new HalfPair();
  public PrintStream(String path) throws FileNotFoundException { this(new File(path)); }
  public PrintStream(File file) throws FileNotFoundException { this(new FileOutputStream(file)); }
  public PrintStream(OutputStream out) { super(out); }
  public PrintStream(OutputStream out, boolean flushes) {
    super(out);
    this.flushes = flushes;
  }
  public PrintStream(OutputStream out, boolean flushes, String charset)
      throws UnsupportedEncodingException {
    this(out, flushes, Charset.named(charset));
  }
  public PrintStream(OutputStream out, boolean flushes, Charset charset) {
    this(out, flushes);
    this.charset = charset;
  }
  public void write(int b) { write(new byte[] {(byte) b}, 0, 1); }
  public void write(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
      if (flushes) out.flush();
    } catch (IOException e) {
      failed = true;
    }
  }
  public void print(String text) {
    byte[] bytes = pending.complete(String.valueOf(text)).getBytes(charset);
    write(bytes, 0, bytes.length);
  }
  public void print(boolean item) { print(String.valueOf(item)); }
  public void print(char item) { print(String.valueOf(item)); }
  public void print(int item) { print(String.valueOf(item)); }
  public void print(long item) { print(String.valueOf(item)); }
  public void print(float item) { print(String.valueOf(item)); }
  public void print(double item) { print(String.valueOf(item)); }
  public void print(char[] item) { print(String.valueOf(item)); }
  public void print(Object item) { print(String.valueOf(item)); }
  public void println(boolean item) { print(String.valueOf(item) + "\n"); }
  public void println(char item) { print(String.valueOf(item) + "\n"); }
  public void println(int item) { print(String.valueOf(item) + "\n"); }
  public void println(long item) { print(String.valueOf(item) + "\n"); }
  public void println(float item) { print(String.valueOf(item) + "\n"); }
  public void println(double item) { print(String.valueOf(item) + "\n"); }
  public void println(char[] item) { print(String.valueOf(item) + "\n"); }
  public void println(String item) { print(String.valueOf(item) + "\n"); }
  public void println(Object item) { print(String.valueOf(item) + "\n"); }
  public void println() { print("\n"); }
  public PrintStream printf(String format, Object... arguments) {
    Formats.print(this, format, arguments);
    return this;
  }
  public PrintStream printf(Locale locale, String format, Object... arguments) {
    return printf(format, arguments);
  }
  public PrintStream format(String format, Object... arguments) {
    return printf(format, arguments);
  }
  public PrintStream format(Locale locale, String format, Object... arguments) {
    return printf(format, arguments);
  }
  public PrintStream append(CharSequence text) {
    print(String.valueOf(text));
    return this;
  }
  public PrintStream append(char c) {
    print(c);
    return this;
  }
  public PrintStream append(CharSequence text, int start, int end) {
    return append(String.valueOf(text).substring(start, end));
  }
  public boolean checkError() {
    flush();
    return failed;
  }
  public void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      failed = true;
    }
  }
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      failed = true;
    }
  }
}

public class PrintWriter extends Writer {
  protected Writer out;
  private boolean flushes;
  private boolean failed;
  public PrintWriter(Writer out) { this.out = out; }
  public PrintWriter(Writer out, boolean flushes) {
    this.out = out;
    this.flushes = flushes;
  }
  public PrintWriter(String path) throws FileNotFoundException { this(new File(path)); }
  public PrintWriter(File file) throws FileNotFoundException { this(new FileOutputStream(file)); }
  public PrintWriter(OutputStream out) { this(out, false); }
  public PrintWriter(OutputStream out, boolean flushes) {
    this(new BufferedWriter(new OutputStreamWriter(out)), flushes);
  }
  public void write(int c) { write(String.valueOf((char) c)); }
  public void write(char[] chars) { write(new String(chars)); }
  public void write(char[] chars, int offset, int length) {
    write(new String(chars, offset, length));
  }
  public void write(String text, int offset, int length) {
    write(text.substring(offset, offset + length));
  }
  public void write(String text) {
    try {
      out.write(text);
    } catch (IOException e) {
      failed = true;
    }
  }
  public void print(String text) { write(String.valueOf(text)); }
  private void endLine(String text) {
    write(text + "\n");
    if (flushes) flush();
  }
  public void print(boolean item) { print(String.valueOf(item)); }
  public void print(char item) { print(String.valueOf(item)); }
  public void print(int item) { print(String.valueOf(item)); }
  public void print(long item) { print(String.valueOf(item)); }
  public void print(float item) { print(String.valueOf(item)); }
  public void print(double item) { print(String.valueOf(item)); }
  public void print(char[] item) { print(String.valueOf(item)); }
  public void print(Object item) { print(String.valueOf(item)); }
  public void println(boolean item) { endLine(String.valueOf(item)); }
  public void println(char item) { endLine(String.valueOf(item)); }
  public void println(int item) { endLine(String.valueOf(item)); }
  public void println(long item) { endLine(String.valueOf(item)); }
  public void println(float item) { endLine(String.valueOf(item)); }
  public void println(double item) { endLine(String.valueOf(item)); }
  public void println(char[] item) { endLine(String.valueOf(item)); }
  public void println(String item) { endLine(String.valueOf(item)); }
  public void println(Object item) { endLine(String.valueOf(item)); }
  public void println() { endLine(""); }
  public PrintWriter printf(String format, Object... arguments) {
    Formats.print(this, format, arguments);
    if (flushes) flush();
    return this;
  }
  public PrintWriter printf(Locale locale, String format, Object... arguments) {
    return printf(format, arguments);
  }
  public PrintWriter format(String format, Object... arguments) {
    return printf(format, arguments);
  }
  public PrintWriter format(Locale locale, String format, Object... arguments) {
    return printf(format, arguments);
  }
  public PrintWriter append(CharSequence text) {
    print(String.valueOf(text));
    return this;
  }
  public PrintWriter append(char c) {
    print(c);
    return this;
  }
  public PrintWriter append(CharSequence text, int start, int end) {
    return append(String.valueOf(text).substring(start, end));
  }
  public boolean checkError() {
    flush();
    return failed;
  }
  public void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      failed = true;
    }
  }
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      failed = true;
    }
  }
}
