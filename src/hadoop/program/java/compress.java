package org.apache.hadoop.io.compress;

import org.apache.hadoop.fs.Path;

public interface CompressionCodec {
  String getDefaultExtension();
  default CompressionOutputStream createOutputStream(OutputStream out) throws IOException { return new CompressionOutputStream(out, getDefaultExtension()); }
  default CompressionInputStream createInputStream(InputStream in) throws IOException { return new CompressionInputStream(in, getDefaultExtension()); }
  default CompressionOutputStream createOutputStream(OutputStream out, Compressor compressor) throws IOException { return createOutputStream(out); }
  default CompressionInputStream createInputStream(InputStream in, Decompressor decompressor) throws IOException { return createInputStream(in); }
}

public interface SplittableCompressionCodec extends CompressionCodec {}

// The streams keep their own state, so these two only stand for a place in the pool.
public interface Compressor {}

public interface Decompressor {}

public class CodecPool {
  private static class Pooled implements Compressor, Decompressor {}
  public static Compressor getCompressor(CompressionCodec codec) { return new Pooled(); }
  public static Compressor getCompressor(CompressionCodec codec, Configuration conf) { return new Pooled(); }
  public static Decompressor getDecompressor(CompressionCodec codec) { return new Pooled(); }
  public static void returnCompressor(Compressor compressor) {}
  public static void returnDecompressor(Decompressor decompressor) {}
}

public class DefaultCodec extends Configured implements CompressionCodec {
  public String getDefaultExtension() { return ".deflate"; }
}

public class DeflateCodec extends DefaultCodec {}

public class GzipCodec extends DefaultCodec {
  public String getDefaultExtension() { return ".gz"; }
}

public class BZip2Codec extends Configured implements SplittableCompressionCodec {
  public String getDefaultExtension() { return ".bz2"; }
}

public class CompressionCodecFactory {
  public CompressionCodecFactory(Configuration conf) {}
  public CompressionCodec getCodec(Path file) {
    String name = Engine.codecName(file.getName());
    return name == null ? null : (CompressionCodec) ReflectionUtils.newInstance(ReflectionUtils.load("org.apache.hadoop.io.compress." + name), null);
  }
  public static String removeSuffix(String name, String suffix) { return name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : name; }
}

public class CompressionOutputStream extends OutputStream {
  protected final OutputStream out;
  private final String suffix;
  private ByteArrayOutputStream plain = new ByteArrayOutputStream();

  private CompressionOutputStream(OutputStream out, String suffix) { this.out = out; this.suffix = suffix; }
  public void write(int b) throws IOException { write(new byte[] {(byte) b}, 0, 1); }
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (plain == null) throw new IOException("write beyond end of stream");
    plain.write(bytes, offset, length);
  }
  public void finish() throws IOException {
    if (plain != null) out.write(Engine.compress(suffix, plain.toByteArray()));
    plain = null;
  }
  public void flush() throws IOException { out.flush(); }
  public void close() throws IOException {
    finish();
    out.close();
  }
}

public class CompressionInputStream extends InputStream {
  protected final InputStream in;
  private final Object decoder;

  private CompressionInputStream(InputStream in, String suffix) throws IOException {
    this.in = in;
    if (in instanceof FSDataInputStream && ((FSDataInputStream) in).getPos() == 0) {
      decoder = Engine.decodeFile(suffix, ((FSDataInputStream) in).file.stream);
    } else {
      ByteArrayOutputStream stored = new ByteArrayOutputStream();
      IOUtils.copyBytes(in, stored, 4096);
      decoder = Engine.decodeBytes(suffix, stored.toByteArray());
    }
  }
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }
  public int read(byte[] into, int offset, int length) throws IOException { return Engine.decode(decoder, into, offset, length); }
  public void close() throws IOException { in.close(); }
}
