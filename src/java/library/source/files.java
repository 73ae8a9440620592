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
  private interface Call<T> { T on(LocalFiles.Host host) throws IOException; }
  private <T> T attempt(Call<T> call, T failure) {
    try {
      return call.on(LocalFiles.host(path));
    } catch (IOException e) {
      return failure;
    }
  }
  private long size() { return attempt(host -> host.length(path), -2L); }
  public boolean exists() { return size() != -2; }
  public boolean canRead() { return exists(); }
  public boolean isFile() { return size() >= 0; }
  public boolean isDirectory() { return size() == -1; }
  public long length() { return Math.max(size(), 0); }
  public String[] list() { return this.<String[]>attempt(host -> host.list(path), null); }
  public File[] listFiles() {
    String[] names = list();
    if (names == null) return null;
    File[] files = new File[names.length];
    for (int i = 0; i < names.length; i++) files[i] = new File(this, names[i]);
    return files;
  }
  public boolean delete() { return attempt(host -> host.delete(path), false); }
  public boolean mkdir() { return mkdirs(); }
  public boolean mkdirs() { return !exists() && attempt(host -> host.mkdirs(path), false); }
  public boolean renameTo(File to) { return attempt(host -> host.rename(path, to.path), false); }
  public boolean createNewFile() throws IOException {
    if (exists()) return false;
    new FileOutputStream(this).close();
    return true;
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
      in = LocalFiles.host(file.getPath()).open(file.getPath());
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

public class FileOutputStream extends OutputStream {
  private final OutputStream out;
  public FileOutputStream(String path) throws FileNotFoundException { this(new File(path), false); }
  public FileOutputStream(String path, boolean appends) throws FileNotFoundException {
    this(new File(path), appends);
  }
  public FileOutputStream(File file) throws FileNotFoundException { this(file, false); }
  public FileOutputStream(File file, boolean appends) throws FileNotFoundException {
    // A missing folder may well exist on the student's computer, so it is made.
    try {
      byte[] earlier = appends && file.isFile() ? new FileInputStream(file).readAllBytes() : new byte[0];
      out = LocalFiles.host(file.getPath()).create(file.getPath());
      write(earlier);
    } catch (IOException e) {
      throw new FileNotFoundException(file + " (Is a directory)");
    }
  }
  public void write(int b) throws IOException { write(new byte[] {(byte) b}, 0, 1); }
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    out.flush();
  }
  public void close() throws IOException { out.close(); }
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

public class FileWriter extends OutputStreamWriter {
  public FileWriter(String path) throws IOException { super(new FileOutputStream(path)); }
  public FileWriter(String path, boolean appends) throws IOException {
    super(new FileOutputStream(path, appends));
  }
  public FileWriter(File file) throws IOException { super(new FileOutputStream(file)); }
  public FileWriter(File file, boolean appends) throws IOException {
    super(new FileOutputStream(file, appends));
  }
}

/**
 * The one way from java.io to files. Hadoop's side sets the two fields to the model's file system.
 */
final class LocalFiles {
  public interface Host {
    InputStream open(String path) throws IOException;
    OutputStream create(String path) throws IOException;
    /** -1 for a directory, and -2 if there is nothing. */
    long length(String path) throws IOException;
    /** Null for what is no directory. */
    String[] list(String path) throws IOException;
    /** Deletes a file or an empty directory. */
    boolean delete(String path) throws IOException;
    boolean mkdirs(String path) throws IOException;
    void noteResource(String name);
    boolean rename(String from, String to) throws IOException;
  }
  public static Host host;
  static Host host(String path) {
    if (host == null) throw Vm.refuse("java.io.File \"" + path + "\"");
    return host;
  }
}
