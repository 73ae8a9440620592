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
  public boolean exists() { return isDirectory() || isFile(); }
  public boolean canRead() { return exists(); }
  public boolean isFile() {
    try {
      LocalFiles.open(path).close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }
  public boolean isDirectory() { return list() != null; }
  public String[] list() {
    try {
      return LocalFiles.tree(path).list(path);
    } catch (IOException e) {
      return null;
    }
  }
  public File[] listFiles() {
    String[] names = list();
    if (names == null) return null;
    File[] files = new File[names.length];
    for (int i = 0; i < names.length; i++) files[i] = new File(this, names[i]);
    return files;
  }
  public boolean delete() {
    try {
      return LocalFiles.tree(path).delete(path);
    } catch (IOException e) {
      return false;
    }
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

public class FileOutputStream extends OutputStream {
  private final OutputStream out;
  public FileOutputStream(String path) throws FileNotFoundException { this(new File(path), false); }
  public FileOutputStream(String path, boolean appends) throws FileNotFoundException {
    this(new File(path), appends);
  }
  public FileOutputStream(File file) throws FileNotFoundException { this(file, false); }
  public FileOutputStream(File file, boolean appends) throws FileNotFoundException {
    // The folder may well exist on the student's computer, so its absence is no error of theirs.
    File folder = file.getAbsoluteFile().getParentFile();
    if (appends || folder == null || !folder.isDirectory())
      throw Vm.refuse("FileOutputStream(\"" + file + "\", " + appends + ")");
    try {
      out = LocalFiles.tree(file.getPath()).create(file.getPath());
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
  public interface Opener {
    InputStream open(String path) throws IOException;
  }
  public interface Tree {
    /** Null for what is no directory. */
    String[] list(String path) throws IOException;
    /** Deletes a file or an empty directory. */
    boolean delete(String path) throws IOException;
    OutputStream create(String path) throws IOException;
  }
  public static Opener opener;
  public static Tree tree;
  static Tree tree(String path) {
    if (tree == null) throw Vm.refuse("java.io.File \"" + path + "\"");
    return tree;
  }
  static InputStream open(String path) throws IOException {
    InputStream in = opener == null ? null : opener.open(path);
    if (in == null) throw Vm.refuse("java.io.File \"" + path + "\"");
    return in;
  }
}
