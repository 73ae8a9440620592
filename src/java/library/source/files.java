package java.io;

public class File implements Serializable, Comparable<File> {
  public static final String separator = "/", pathSeparator = ":";
  public static final char separatorChar = '/', pathSeparatorChar = ':';
  private final String path;
  public File(String path) {
    this.path = path.replaceAll("/+", "/").replaceFirst("(?s)(.)/\\z", "$1");
  }
  public File(String parent, String child) { this(parent == null ? child : parent + "/" + child); }
  public File(File parent, String child) { this(parent == null ? null : parent.path, child); }
  public File(URI uri) { this(localPath(uri)); }
  private static String localPath(URI uri) {
    if (!uri.isAbsolute()) throw new IllegalArgumentException("URI is not absolute");
    if (uri.isOpaque()) throw new IllegalArgumentException("URI is not hierarchical");
    if (!uri.getScheme().equalsIgnoreCase("file"))
      throw new IllegalArgumentException("URI scheme is not \"file\"");
    if (uri.getRawAuthority() != null)
      throw new IllegalArgumentException("URI has an authority component");
    if (uri.getRawFragment() != null)
      throw new IllegalArgumentException("URI has a fragment component");
    return uri.getPath();
  }
  public String getPath() { return path; }
  public String toString() { return path; }
  public String getName() { return path.substring(path.lastIndexOf('/') + 1); }
  public String getParent() {
    int slash = path.lastIndexOf('/');
    return slash < 0 || path.length() == 1 ? null : path.substring(0, Math.max(slash, 1));
  }
  public File getParentFile() { return getParent() == null ? null : new File(getParent()); }
  public boolean isAbsolute() { return path.startsWith("/"); }
  public String getAbsolutePath() { return isAbsolute() ? path : "/" + path; }
  public File getAbsoluteFile() { return new File(getAbsolutePath()); }
  public URI toURI() {
    try {
      return new URI("file", null, getAbsolutePath(), null, null);
    } catch (URISyntaxException e) {
      throw new Error(e);
    }
  }
  public boolean exists() {
    try {
      LocalFiles.open(path).close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }
  public boolean isFile() { return exists(); }
  public boolean canRead() { return exists(); }
  public boolean isDirectory() {
    exists();
    return false;
  }
  public long length() {
    try (InputStream in = LocalFiles.open(path)) {
      return in.available();
    } catch (IOException e) {
      return 0;
    }
  }
  public boolean equals(Object other) {
    return other instanceof File && path.equals(((File) other).path);
  }
  public int hashCode() { return path.hashCode() ^ 1234321; }
  public int compareTo(File other) { return path.compareTo(other.path); }
}

public class FileInputStream extends InputStream {
  private final InputStream in;
  public FileInputStream(String path) throws FileNotFoundException { this(new File(path)); }
  public FileInputStream(File file) throws FileNotFoundException {
    try {
      in = LocalFiles.open(file.getPath());
    } catch (IOException e) {
      throw new FileNotFoundException(file + " (No such file or directory)");
    }
  }
  public int read() throws IOException { return in.read(); }
  public int read(byte[] bytes, int offset, int length) throws IOException {
    return in.read(bytes, offset, length);
  }
  public int available() throws IOException { return in.available(); }
  public void close() throws IOException { in.close(); }
}

public class FileReader extends InputStreamReader {
  public FileReader(String path) throws FileNotFoundException { super(new FileInputStream(path)); }
  public FileReader(File file) throws FileNotFoundException { super(new FileInputStream(file)); }
  public FileReader(String path, Charset charset) throws IOException {
    super(new FileInputStream(path), charset);
  }
  public FileReader(File file, Charset charset) throws IOException {
    super(new FileInputStream(file), charset);
  }
}

/**
 * The one way from java.io to files. Hadoop's side sets `opener` to show a task its cache files.
 */
final class LocalFiles {
  public interface Opener {
    InputStream open(String path) throws IOException;
  }
  public static Opener opener;
  static InputStream open(String path) throws IOException {
    InputStream in = opener == null ? null : opener.open(path);
    if (in == null) throw Vm.refuse("java.io.File \"" + path + "\"");
    return in;
  }
}
