package org.apache.hadoop.fs;

@Lacks("WINDOWS getOptionalParentPath isAbsoluteAndSchemeAuthorityNull isUriPathAbsolute isWindowsAbsolutePath validateObject") public class Path implements Comparable<Path>, Serializable {
  public static final String SEPARATOR = "/", CUR_DIR = ".";
  public static final char SEPARATOR_CHAR = '/';
  private final String scheme, authority, path, fragment;
  // As in file:///tmp, which only the URI shows.
  private boolean hasEmptyAuthority;

  public Path(String pathString) {
    check(pathString);
    // A drive letter is read as Hadoop reads it on Windows, where such a program was written.
    String rest = hasDrive(pathString, 0) ? "/" + pathString : pathString;
    int colon = rest.indexOf(':'), slash = rest.indexOf('/');
    scheme = colon >= 0 && (slash < 0 || colon < slash) ? rest.substring(0, colon) : null;
    if (scheme != null) rest = rest.substring(colon + 1);
    if ("file".equals(scheme)) rest = rest.replace('\\', '/');
    int end = rest.startsWith("//") && rest.length() > 2 ? rest.indexOf('/', 2) : 0;
    if (end < 0) end = rest.length();
    authority = end > 2 ? rest.substring(2, end) : null;
    hasEmptyAuthority = end == 2;
    path = normalize(rest.substring(end));
    fragment = null;
    if (scheme != null && !path.isEmpty() && !path.startsWith("/"))
      throw new IllegalArgumentException(new URISyntaxException(pathString, "Relative path in absolute URI"));
  }
  public Path(URI uri) { this(uri.getScheme(), uri.getAuthority(), uri.getPath(), uri.getFragment()); }
  public Path(String scheme, String authority, String path) { this(scheme, authority, check(path), null); }
  public Path(String parent, String child) { this(new Path(parent), new Path(child)); }
  public Path(Path parent, String child) { this(parent, new Path(child)); }
  public Path(String parent, Path child) { this(new Path(parent), child); }
  public Path(Path parent, Path child) {
    this(child.scheme != null ? child.scheme : parent.scheme, child.scheme != null || child.authority != null ? child.authority : parent.authority,
        child.scheme != null || child.path.startsWith("/") ? child.path
            : parent.path.isEmpty() && parent.authority == null ? child.path : parent.path + "/" + child.path, child.fragment);
  }
  private Path(String scheme, String authority, String path, String fragment) {
    this.scheme = scheme;
    this.authority = authority;
    this.path = normalize(path);
    this.fragment = fragment;
  }

  private static String check(String path) {
    if (path == null) throw new IllegalArgumentException("Can not create a Path from a null string");
    if (path.isEmpty()) throw new IllegalArgumentException("Can not create a Path from an empty string");
    return path;
  }
  private static boolean hasDrive(String path, int at) {
    return path.length() > at + 1 && path.charAt(at + 1) == ':' && Character.isLetter(path.charAt(at)) && (at == 0 || path.charAt(0) == '/');
  }
  private static String normalize(String path) { return Engine.normalize(hasDrive(path, 1) ? path.replace('\\', '/') : path); }
  // Its name in the one file system, whose working directory is the root.
  private String absolute() { return Engine.normalize("/" + (hasDrive(path, 1) ? path.substring(3) : path)); }

  public URI toUri() {
    try {
      return new URI(scheme, hasEmptyAuthority ? "" : authority, path, null, fragment);
    } catch (URISyntaxException malformed) {
      throw new IllegalArgumentException(malformed);
    }
  }
  public FileSystem getFileSystem(Configuration conf) throws IOException { return FileSystem.at(scheme, authority, conf); }
  public String getName() { return path.substring(path.lastIndexOf('/') + 1); }
  public Path getParent() {
    if (path.isEmpty() || path.equals("/")) return null;
    int slash = path.lastIndexOf('/');
    return new Path(scheme, authority, slash < 0 ? "" : path.substring(0, Math.max(slash, 1)), null);
  }
  public Path suffix(String suffix) { return new Path(scheme, authority, path + suffix, null); }
  public boolean isAbsolute() { return path.startsWith("/"); }
  public boolean isRoot() { return getParent() == null; }
  public int depth() { return path.equals("/") ? 0 : path.length() - path.replace("/", "").length() + (isAbsolute() ? 0 : 1); }
  public Path makeQualified(FileSystem fs) { return fs.makeQualified(this); }
  public native Path makeQualified(URI defaultUri, Path workingDir);
  public static Path getPathWithoutSchemeAndAuthority(Path path) { return new Path(null, null, path.path, null); }
  public static Path mergePaths(Path first, Path second) { return first.suffix(second.path); }
  public String toString() {
    String shown = scheme == null && authority == null && hasDrive(path, 1) ? path.substring(1) : path;
    return (scheme == null ? "" : scheme + ":") + (authority == null ? "" : "//" + authority) + shown + (fragment == null ? "" : "#" + fragment);
  }
  public boolean equals(Object other) { return other instanceof Path && toString().equals(other.toString()); }
  public int hashCode() { return toUri().hashCode(); }
  public int compareTo(Path other) { return toUri().compareTo(other.toUri()); }
}

public interface PathFilter {
  boolean accept(Path path);
}

public interface RemoteIterator<E> {
  boolean hasNext() throws IOException;
  E next() throws IOException;
}

public interface Seekable {
  void seek(long pos) throws IOException;
  long getPos() throws IOException;
}

public class FileAlreadyExistsException extends IOException {
  public FileAlreadyExistsException() {}
  public FileAlreadyExistsException(String message) { super(message); }
}

public class PathIsNotEmptyDirectoryException extends IOException {
  public PathIsNotEmptyDirectoryException(String path) { super("`" + path + "': Directory is not empty"); }
}

public class FileStatus implements Comparable<FileStatus> {
  private final Path path;
  // Negative for a directory.
  private final long length;
  FileStatus(Path path, long length) { this.path = path; this.length = length; }
  public Path getPath() { return path; }
  public long getLen() { return Math.max(length, 0); }
  public boolean isFile() { return length >= 0; }
  public boolean isDirectory() { return length < 0; }
  public boolean isDir() { return length < 0; }
  public boolean isSymlink() { return false; }
  public long getBlockSize() { return Engine.blockSize(); }
  public short getReplication() { return (short) Engine.replication(); }
  public int compareTo(FileStatus other) { return path.compareTo(other.path); }
  public boolean equals(Object other) { return other instanceof FileStatus && path.equals(((FileStatus) other).path); }
  public int hashCode() { return path.hashCode(); }
  public native String toString();
}

public class LocatedFileStatus extends FileStatus {
  LocatedFileStatus(FileStatus status) { super(status.path, status.length); }
}

public class ContentSummary {
  private long length, files, directories;
  private ContentSummary() {}
  public long getLength() { return length; }
  public long getFileCount() { return files; }
  public long getDirectoryCount() { return directories; }
}

public class FileUtil {
  public static boolean fullyDelete(File file) { return Engine.delete(new Path(file.getPath()).absolute()); }
  public static boolean copy(FileSystem from, Path source, FileSystem to, Path target, boolean deletesSource, Configuration conf) throws IOException {
    return copy(from, source, to, target, deletesSource, true, conf);
  }
  public static boolean copy(FileSystem from, Path source, FileSystem to, Path target, boolean deletesSource, boolean overwrites, Configuration conf) throws IOException {
    Path copy = to.isDirectory(target) ? new Path(target, source.getName()) : target;
    FileStatus status = from.getFileStatus(from.toRead(source));
    if ((copy.absolute() + "/").startsWith(status.path.absolute() + "/") || to.exists(copy) && (!overwrites || to.isDirectory(copy))) throw Vm.refuse("copy(" + source + ", " + target + ")");
    if (status.isFile()) {
      IOUtils.copyBytes(from.open(status.path), to.create(copy), 4096, true);
    } else {
      to.mkdirs(copy);
      for (FileStatus entry : from.listStatus(status.path)) copy(from, entry.path, to, copy, false, overwrites, conf);
    }
    return !deletesSource || from.delete(source, true);
  }
  public static Path[] stat2Paths(FileStatus[] statuses) {
    if (statuses == null) return null;
    Path[] paths = new Path[statuses.length];
    for (int i = 0; i < paths.length; i++) paths[i] = statuses[i].getPath();
    return paths;
  }
  public static Path[] stat2Paths(FileStatus[] statuses, Path path) { return statuses == null ? new Path[] {path} : stat2Paths(statuses); }
}

// Every instance is a view of the same files. It keeps its scheme and host only to qualify paths.
public class FileSystem extends Configured implements Closeable {
  public static final String FS_DEFAULT_NAME_KEY = "fs.defaultFS";
  private static final long MISSING = -2;
  private final String scheme, authority;

  private FileSystem(String scheme, String authority, Configuration conf) {
    super(conf);
    this.scheme = scheme;
    this.authority = authority;
  }
  private static FileSystem at(String scheme, String authority, Configuration conf) {
    Path home = new Path(conf.get(FS_DEFAULT_NAME_KEY, "file:///"));
    boolean isHome = scheme == null || authority == null && scheme.equals(home.scheme);
    return isHome ? new FileSystem(home.scheme, home.authority, conf) : new FileSystem(scheme, authority, conf);
  }
  public static FileSystem get(Configuration conf) throws IOException { return at(null, null, conf); }
  public static FileSystem get(URI uri, Configuration conf) throws IOException { return at(uri.getScheme(), uri.getAuthority(), conf); }
  public static FileSystem get(URI uri, Configuration conf, String user) throws IOException, InterruptedException { return get(uri, conf); }
  public static FileSystem newInstance(Configuration conf) throws IOException { return get(conf); }
  public static FileSystem newInstance(URI uri, Configuration conf) throws IOException { return get(uri, conf); }
  public static FileSystem newInstance(URI uri, Configuration conf, String user) throws IOException, InterruptedException { return get(uri, conf); }
  public static LocalFileSystem getLocal(Configuration conf) throws IOException { return new LocalFileSystem(conf); }
  public static URI getDefaultUri(Configuration conf) { return URI.create(conf.get(FS_DEFAULT_NAME_KEY, "file:///")); }
  public static void setDefaultUri(Configuration conf, URI uri) { setDefaultUri(conf, uri.toString()); }
  public static void setDefaultUri(Configuration conf, String uri) { conf.set(FS_DEFAULT_NAME_KEY, uri); }

  public URI getUri() { return URI.create(scheme + "://" + (authority == null ? "/" : authority)); }
  public Path getWorkingDirectory() { return new Path(scheme, authority, "/"); }
  public Path makeQualified(Path path) { return new Path(getWorkingDirectory(), path); }
  public long getDefaultBlockSize() { return Engine.blockSize(); }
  public long getDefaultBlockSize(Path path) { return Engine.blockSize(); }
  public void close() throws IOException {}

  // A path on the author's own computer stands for the input.
  private Path toRead(Path path) {
    String name = path.absolute(), standIn = Engine.standIn(name, path.toString());
    return standIn.equals(name) ? path : new Path(scheme, authority, standIn);
  }
  public boolean exists(Path path) throws IOException { return Engine.length(path.absolute()) != MISSING; }
  public boolean isFile(Path path) throws IOException { return Engine.length(path.absolute()) >= 0; }
  public boolean isDirectory(Path path) throws IOException { return exists(path) && !isFile(path); }
  public FileStatus getFileStatus(Path path) throws IOException {
    long length = Engine.length(path.absolute());
    if (length == MISSING) throw new FileNotFoundException("File does not exist: " + path);
    return new FileStatus(makeQualified(path), length);
  }
  public FileStatus[] listStatus(Path path) throws FileNotFoundException, IOException { return listStatus(path, (PathFilter) null); }
  public FileStatus[] listStatus(Path path, PathFilter filter) throws FileNotFoundException, IOException {
    FileStatus status = getFileStatus(toRead(path));
    ArrayList<FileStatus> found = new ArrayList<>();
    if (status.isFile()) found.add(status);
    for (String name : Engine.children(status.path.absolute())) found.add(getFileStatus(new Path(null, null, name)));
    if (filter != null) found.removeIf(entry -> !filter.accept(entry.path));
    return found.toArray(new FileStatus[0]);
  }
  public FileStatus[] listStatus(Path[] paths) throws FileNotFoundException, IOException { return listStatus(paths, null); }
  public FileStatus[] listStatus(Path[] paths, PathFilter filter) throws FileNotFoundException, IOException {
    ArrayList<FileStatus> found = new ArrayList<>();
    for (Path path : paths) found.addAll(Arrays.asList(listStatus(path, filter)));
    return found.toArray(new FileStatus[0]);
  }
  public FileStatus[] globStatus(Path pattern) throws IOException { return globStatus(pattern, path -> true); }
  public FileStatus[] globStatus(Path pattern, PathFilter filter) throws IOException {
    String name = pattern.absolute();
    int wildcard = 0;
    while (wildcard < name.length() && "*?[{".indexOf(name.charAt(wildcard)) < 0) wildcard++;
    boolean isPlain = wildcard == name.length();
    int fixed = isPlain ? wildcard : name.lastIndexOf('/', wildcard);
    Path start = toRead(isPlain ? pattern : new Path(null, null, name.substring(0, Math.max(fixed, 1))));
    List<String> names = new ArrayList<>();
    if (exists(start)) names.add(start.absolute());
    for (String part : isPlain ? new String[0] : name.substring(fixed + 1).split("/")) {
      Pattern wanted = compileGlob(part);
      List<String> matches = new ArrayList<>();
      for (String directory : names)
        for (String child : Engine.children(directory))
          if (wanted.matcher(child.substring(child.lastIndexOf('/') + 1)).matches()) matches.add(child);
      names = matches;
    }
    ArrayList<FileStatus> found = new ArrayList<>();
    for (String match : names) {
      FileStatus status = getFileStatus(new Path(null, null, match));
      if (filter.accept(status.path)) found.add(status);
    }
    return found.isEmpty() && isPlain ? null : found.toArray(new FileStatus[0]);
  }
  private static Pattern compileGlob(String glob) {
    StringBuilder regex = new StringBuilder();
    int braces = 0;
    boolean inSet = false;
    for (int at = 0; at < glob.length(); at++) {
      char c = glob.charAt(at);
      if (inSet) regex.append(c == '!' && glob.charAt(at - 1) == '[' ? '^' : c);
      else if (c == '*' || c == '?') regex.append(c == '*' ? ".*" : ".");
      else if (c == '{' || braces > 0 && (c == ',' || c == '}')) regex.append(c == '{' ? "(?:" : c == ',' ? "|" : ")");
      else regex.append(".$()|+^}]".indexOf(c) >= 0 ? "\\" + c : "" + c);
      if (!inSet) braces += c == '{' ? 1 : c == '}' && braces > 0 ? -1 : 0;
      inSet = inSet ? c != ']' : c == '[';
    }
    if (braces > 0 || inSet || glob.contains("\\")) throw Vm.refuse(glob);
    return Pattern.compile(regex.toString());
  }
  public RemoteIterator<LocatedFileStatus> listFiles(Path path, boolean recursive) throws FileNotFoundException, IOException {
    ArrayList<LocatedFileStatus> files = new ArrayList<>();
    addFiles(path, recursive, files);
    Iterator<LocatedFileStatus> each = files.iterator();
    return new RemoteIterator<LocatedFileStatus>() {
      public boolean hasNext() { return each.hasNext(); }
      public LocatedFileStatus next() { return each.next(); }
    };
  }
  private void addFiles(Path path, boolean recursive, List<LocatedFileStatus> files) throws IOException {
    for (FileStatus status : listStatus(path)) {
      if (status.isFile()) files.add(new LocatedFileStatus(status));
      else if (recursive) addFiles(status.path, true, files);
    }
  }

  public ContentSummary getContentSummary(Path path) throws IOException {
    ContentSummary summary = new ContentSummary();
    sumUp(getFileStatus(toRead(path)), summary);
    return summary;
  }
  private void sumUp(FileStatus status, ContentSummary summary) throws IOException {
    summary.length += status.getLen();
    if (status.isFile()) summary.files++;
    else summary.directories++;
    if (status.isDirectory()) for (FileStatus entry : listStatus(status.path)) sumUp(entry, summary);
  }

  public FSDataInputStream open(Path path) throws IOException {
    Path found = toRead(path);
    // The input directory stands for its only file where a file is wanted.
    if (found != path && isDirectory(found) && listStatus(found).length == 1) found = listStatus(found)[0].path;
    if (getFileStatus(found).isDirectory()) throw new FileNotFoundException("Path is not a file: " + found.absolute());
    return new FSDataInputStream(new StoredInput(Engine.open(found.absolute())));
  }
  public FSDataInputStream open(Path path, int bufferSize) throws IOException { return open(path); }
  public FSDataOutputStream create(Path path) throws IOException { return create(path, true); }
  public FSDataOutputStream create(Path path, boolean overwrite) throws IOException {
    if (exists(path) && (!overwrite || isDirectory(path))) throw new FileAlreadyExistsException(path.absolute() + " already exists");
    return new FSDataOutputStream(new StoredOutput(path.absolute()));
  }
  public FSDataOutputStream create(Path path, Progressable progress) throws IOException { return create(path); }
  public FSDataOutputStream create(Path path, short replication) throws IOException { return create(path); }
  public FSDataOutputStream create(Path path, boolean overwrite, int bufferSize) throws IOException { return create(path, overwrite); }
  public FSDataOutputStream create(Path path, boolean overwrite, int bufferSize, Progressable progress) throws IOException { return create(path, overwrite); }
  public FSDataOutputStream create(Path path, short replication, Progressable progress) throws IOException { return create(path); }
  public native FSDataOutputStream create(Path path, boolean overwrite, int bufferSize, short replication, long blockSize, Progressable progress) throws IOException;
  public native FSDataOutputStream create(Path path, boolean overwrite, int bufferSize, short replication, long blockSize) throws IOException;
  public void copyFromLocalFile(Path source, Path target) throws IOException { copyFromLocalFile(false, source, target); }
  public void copyFromLocalFile(boolean deletesSource, Path source, Path target) throws IOException { copyFromLocalFile(deletesSource, true, source, target); }
  public void copyFromLocalFile(boolean deletesSource, boolean overwrites, Path source, Path target) throws IOException {
    FileUtil.copy(this, source, this, target, deletesSource, overwrites, getConf());
  }
  public void copyToLocalFile(Path source, Path target) throws IOException { copyFromLocalFile(source, target); }
  public void copyToLocalFile(boolean deletesSource, Path source, Path target) throws IOException { copyFromLocalFile(deletesSource, source, target); }
  public void copyToLocalFile(boolean deletesSource, Path source, Path target, boolean isRaw) throws IOException { copyFromLocalFile(deletesSource, source, target); }
  public boolean createNewFile(Path path) throws IOException {
    if (exists(path)) return false;
    create(path).close();
    return true;
  }
  public boolean mkdirs(Path path) throws IOException {
    if (isFile(path)) throw new FileAlreadyExistsException("Path is not a directory: " + path.absolute());
    Engine.mkdirs(path.absolute());
    return true;
  }
  public boolean rename(Path from, Path to) throws IOException {
    return Engine.rename(from.absolute(), (isDirectory(to) ? new Path(to, from.getName()) : to).absolute());
  }
  public boolean delete(Path path) throws IOException { return delete(path, true); }
  public boolean delete(Path path, boolean recursive) throws IOException {
    if (!recursive && Engine.children(path.absolute()).length > 0) throw new PathIsNotEmptyDirectoryException(path.absolute());
    return Engine.delete(path.absolute());
  }
  // The deletion comes when the JVM ends, and by then the report has the files.
  public boolean deleteOnExit(Path path) throws IOException { return exists(path); }
}

public class LocalFileSystem extends FileSystem {
  LocalFileSystem(Configuration conf) { super("file", null, conf); }
}

// java.io's files are those of the model. A task finds its cache files in its working directory.
class ModelFiles implements LocalFiles.Host {
  private static FileSystem fs() { return FileSystem.at(null, null, Tasks.conf != null ? Tasks.conf : new Configuration()); }

  static List<URI> cached(Configuration conf) {
    List<URI> all = new ArrayList<>();
    for (String key : new String[] {MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_ARCHIVES})
      for (String name : conf.getStringCollection(key)) all.add(URI.create(name));
    return all;
  }

  private static Path find(String name) throws IOException {
    Path path = new Path(name.replace('\\', '/').replaceFirst("^\\w\\w+:/(?!/)|^$", "/"));
    for (URI file : cached(fs().getConf()))
      if (path.absolute().equals("/" + (file.getFragment() != null ? file.getFragment() : new Path(file).getName()))) return fs().toRead(new Path(file));
    return path;
  }

  public void noteResource(String name) { Engine.noteResource(name); }
  public InputStream open(String name) throws IOException { return fs().open(find(name)); }
  public long length(String name) throws IOException { return Engine.length(find(name).absolute()); }
  public boolean delete(String name) throws IOException { return fs().delete(find(name), false); }
  public boolean mkdirs(String name) throws IOException { return fs().mkdirs(find(name)); }
  public boolean rename(String from, String to) throws IOException { return Engine.rename(find(from).absolute(), find(to).absolute()); }

  public String[] list(String name) throws IOException {
    Path directory = fs().toRead(find(name));
    return fs().isDirectory(directory) ? Arrays.stream(fs().listStatus(directory)).map(entry -> entry.getPath().getName()).toArray(String[]::new) : null;
  }

  public OutputStream create(String name) throws IOException {
    if (fs().isDirectory(find(name))) throw new FileNotFoundException(name + " (Is a directory)");
    return new StoredOutput(find(name).absolute()) {
      public void flush() { Engine.close(stream, this.name); }
    };
  }
}

class StoredInput extends InputStream {
  final Object stream;
  StoredInput(Object stream) { this.stream = stream; }
  public int read() { return Engine.readByte(stream); }
  public int read(byte[] into, int offset, int length) { return Engine.read(stream, into, offset, length); }
  public int available() { return (int) Math.min(Integer.MAX_VALUE, Engine.remaining(stream)); }
}

public class FSDataInputStream extends DataInputStream implements Seekable {
  private final StoredInput file;
  FSDataInputStream(StoredInput file) { super(file); this.file = file; }
  public void seek(long pos) throws IOException { Engine.seek(file.stream, pos); }
  public long getPos() throws IOException { return Engine.position(file.stream); }
  public int read(long position, byte[] into, int offset, int length) throws IOException {
    long before = getPos();
    if (position >= before + Engine.remaining(file.stream)) return length == 0 ? 0 : -1;
    seek(position);
    int count = read(into, offset, length);
    seek(before);
    return count;
  }
  public native int read(ByteBuffer into) throws IOException;
  public void readFully(long position, byte[] into) throws IOException { readFully(position, into, 0, into.length); }
  public void readFully(long position, byte[] into, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int count = read(position + done, into, offset + done, length - done);
      if (count < 0) throw new EOFException("End of file reached before reading fully.");
      done += count;
    }
  }
}

// Others see the file as empty until it is closed.
class StoredOutput extends OutputStream {
  final String name;
  final Object stream;
  boolean isClosed;
  StoredOutput(String name) { this.name = name; stream = Engine.create(name); }
  public void write(int b) { Engine.writeByte(stream, b); }
  public void write(byte[] bytes, int offset, int length) { Engine.write(stream, bytes, offset, length); }
  public void close() {
    if (!isClosed) Engine.close(stream, name);
    isClosed = true;
  }
}

public class FSDataOutputStream extends DataOutputStream {
  private final StoredOutput file;
  FSDataOutputStream(StoredOutput file) { super(file); this.file = file; }
  public long getPos() { return Engine.written(file.stream); }
  public void hflush() throws IOException {}
  public void hsync() throws IOException {}
  public void close() throws IOException { file.close(); }
}
