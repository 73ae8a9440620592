package java.net;

/** RFC 2396, as the JDK reads it. */
public final class URI implements Comparable<URI>, Serializable {
  private static final String MARKS = "_-!.~'()*", IN_PATH = ":@&=+$,;/", IN_AUTHORITY = "$,;:@&=+",
                              RESERVED = ";/?:@&=+$,[]";
  private final String text;
  private String scheme, specific, authority, userInfo, host, path, query, fragment;
  private int port = -1;
  public URI(String text) throws URISyntaxException {
    this.text = text;
    int end = scan(0, text.length(), "#"), at = scan(0, end, ":/?");
    if (text.startsWith(":", at)) {
      if (at == 0) throw expected("scheme name", 0);
      for (int i = 0; i < at; i++) {
        char c = text.charAt(i);
        if (!(c < 128 && Character.isLetter(c) || i > 0 && "0123456789+-.".indexOf(c) >= 0))
          throw new URISyntaxException(text, "Illegal character in scheme name", i);
      }
      scheme = text.substring(0, at++);
    } else
      at = 0;
    specific = text.substring(at, end);
    if (scheme != null && !text.startsWith("/", at)) {
      if (at == end) throw expected("scheme-specific part", at);
      part(at, end, RESERVED, "opaque part");
    } else {
      if (text.startsWith("//", at)) {
        int start = at + 2;
        at = scan(start, end, "/?");
        if (at > start)
          readAuthority(start, at);
        else if (at == text.length())
          throw expected("authority", at);
      }
      int question = scan(at, end, "?");
      path = part(at, question, IN_PATH, "path");
      if (question < end) query = part(question + 1, end, RESERVED, "query");
    }
    if (end < text.length()) fragment = part(end + 1, text.length(), RESERVED, "fragment");
  }
  public URI(String scheme, String authority, String path, String query, String fragment)
      throws URISyntaxException {
    this(joined(scheme, quoted(authority, IN_AUTHORITY), quoted(path, IN_PATH),
        quoted(query, RESERVED), quoted(fragment, RESERVED)));
  }
  public URI(String scheme, String userInfo, String host, int port, String path, String query,
      String fragment) throws URISyntaxException {
    this(scheme,
        host == null
            ? null
            : (userInfo == null ? "" : userInfo + "@") + host + (port == -1 ? "" : ":" + port),
        path, query, fragment);
    if (authority != null && this.host == null) throw Vm.refuse("URI host " + host);
  }
  public URI(String scheme, String host, String path, String fragment) throws URISyntaxException {
    this(scheme, null, host, -1, path, null, fragment);
  }
  public URI(String scheme, String specific, String fragment) throws URISyntaxException {
    this(joined(null, null,
        (scheme == null ? "" : scheme + ":") + (specific == null ? "" : quoted(specific, RESERVED)),
        null, quoted(fragment, RESERVED)));
  }
  public static URI create(String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
  private URISyntaxException expected(String what, int at) {
    return new URISyntaxException(text, "Expected " + what, at);
  }
  private int scan(int at, int end, String stops) {
    while (at < end && stops.indexOf(text.charAt(at)) < 0) at++;
    return at;
  }
  private static boolean isAllowed(char c, String others) {
    return c < 128 ? Character.isLetterOrDigit(c) || MARKS.indexOf(c) >= 0 || others.indexOf(c) >= 0
                   : !Character.isSpaceChar(c) && !Character.isISOControl(c);
  }
  private String part(int start, int end, String others, String name) throws URISyntaxException {
    for (int i = start; i < end; i++) {
      if (text.charAt(i) == '%') {
        if (!text.substring(i, Math.min(i + 3, end)).matches("%\\p{XDigit}{2}"))
          throw new URISyntaxException(text, "Malformed escape pair", i);
      } else if (!isAllowed(text.charAt(i), others))
        throw new URISyntaxException(
            text, "Illegal character in " + name, name.equals("authority") ? start : i);
    }
    return text.substring(start, end);
  }
  private void readAuthority(int start, int end) throws URISyntaxException {
    if (scan(start, end, "[]") < end) throw Vm.refuse("URI " + text);
    authority = part(start, end, IN_AUTHORITY, "authority");
    String server = authority.substring(authority.indexOf('@') + 1);
    int colon = server.indexOf(':');
    String name = colon < 0 ? server : server.substring(0, colon),
           digits = colon < 0 ? "" : server.substring(colon + 1);
    if (!isHost(name) || digits.length() > 10 || !digits.chars().allMatch(c -> c >= '0' && c <= '9')
        || Long.parseLong("0" + digits) > Integer.MAX_VALUE)
      return;
    host = name;
    if (!digits.isEmpty()) port = Integer.parseInt(digits);
    if (server != authority) userInfo = authority.substring(0, authority.indexOf('@'));
  }
  private static boolean isHost(String name) {
    String[] labels = name.split("\\.");
    if (labels.length == 0 || name.endsWith("..")) return false;
    boolean isAddress = labels.length == 4 && !name.endsWith(".");
    for (String label : labels) {
      if (label.isEmpty() || label.startsWith("-") || label.endsWith("-")
          || !label.chars().allMatch(c -> c == '-' || c < 128 && Character.isLetterOrDigit(c)))
        return false;
      isAddress = isAddress && label.length() < 10
          && label.chars().allMatch(c -> Character.isDigit(c)) && Integer.parseInt(label) < 256;
    }
    return isAddress || labels.length == 1
        || Character.isLetter(labels[labels.length - 1].charAt(0));
  }
  private static String quoted(String part, String others) {
    if (part == null) return null;
    StringBuilder out = new StringBuilder();
    for (char c : part.toCharArray()) {
      if (isAllowed(c, others))
        out.append(c);
      else {
        for (byte b : String.valueOf(c).getBytes()) out.append(String.format("%%%02X", b));
      }
    }
    return out.toString();
  }
  private static String decoded(String part) { return decoded(part, Charset.defaultCharset()); }
  static String decoded(String part, Charset charset) {
    if (part == null || part.indexOf('%') < 0) return part;
    return Pattern.compile("(?:%..)+").matcher(part).replaceAll(match -> {
      byte[] bytes = new byte[match.group().length() / 3];
      for (int i = 0; i < bytes.length; i++)
        bytes[i] = (byte) Integer.parseInt(match.group().substring(3 * i + 1, 3 * i + 3), 16);
      return Matcher.quoteReplacement(new String(bytes, charset));
    });
  }
  private static String marked(String mark, String part) { return part == null ? "" : mark + part; }
  private static String joined(String scheme, String authority, String path, String query,
      String fragment) throws URISyntaxException {
    String text = (scheme == null ? "" : scheme + ":") + marked("//", authority) + marked("", path)
        + marked("?", query) + marked("#", fragment);
    if (scheme != null && path != null && !path.isEmpty() && !path.startsWith("/"))
      throw new URISyntaxException(text, "Relative path in absolute URI");
    return text;
  }
  private static URI of(
      String scheme, String authority, String path, String query, String fragment) {
    try {
      return new URI(joined(scheme, authority, path, query, fragment));
    } catch (URISyntaxException e) {
      throw Vm.refuse("URI " + e.getInput());
    }
  }
  private static String normal(String path) {
    LinkedList<String> kept = new LinkedList<>();
    boolean endsInSlash = false;
    for (String segment : path.split("/", -1)) {
      endsInSlash = true;
      if (segment.equals("..") && !kept.isEmpty() && !kept.getLast().equals(".."))
        kept.removeLast();
      else if (!segment.isEmpty() && !segment.equals(".")) {
        kept.add(segment);
        endsInSlash = false;
      }
    }
    String start = path.startsWith("/")                    ? "/"
        : !kept.isEmpty() && kept.getFirst().contains(":") ? "./"
                                                           : "";
    return start + String.join("/", kept) + (endsInSlash && !kept.isEmpty() ? "/" : "");
  }
  public URI normalize() {
    if (path == null) return this;
    String normal = normal(path);
    return normal.equals(path) ? this : of(scheme, authority, normal, query, fragment);
  }
  public URI resolve(String child) { return resolve(create(child)); }
  public URI resolve(URI child) {
    if (isOpaque() || child.scheme != null) return child;
    if (child.authority != null)
      return of(scheme, child.authority, child.path, child.query, child.fragment);
    if (child.path.isEmpty() && child.query == null && child.fragment != null)
      return of(scheme, authority, path, query, child.fragment);
    return of(scheme, authority,
        child.path.startsWith("/")
            ? child.path
            : normal(path.substring(0, path.lastIndexOf('/') + 1) + child.path),
        child.query, child.fragment);
  }
  public String getScheme() { return scheme; }
  public String getHost() { return host; }
  public int getPort() { return port; }
  public boolean isAbsolute() { return scheme != null; }
  public boolean isOpaque() { return path == null; }
  public String getRawSchemeSpecificPart() { return specific; }
  public String getRawAuthority() { return authority; }
  public String getRawUserInfo() { return userInfo; }
  public String getRawPath() { return path; }
  public String getRawQuery() { return query; }
  public String getRawFragment() { return fragment; }
  public String getSchemeSpecificPart() { return decoded(specific); }
  public String getAuthority() { return decoded(authority); }
  public String getUserInfo() { return decoded(userInfo); }
  public String getPath() { return decoded(path); }
  public String getQuery() { return decoded(query); }
  public String getFragment() { return decoded(fragment); }
  public String toString() { return text; }
  private static int compare(String a, String b, boolean ignoresCase) {
    return a == null  ? (b == null ? 0 : -1)
        : b == null   ? 1
        : ignoresCase ? a.compareToIgnoreCase(b)
                      : a.compareTo(b);
  }
  public int compareTo(URI other) {
    int sign = compare(scheme, other.scheme, true);
    if (sign == 0) sign = Boolean.compare(isOpaque(), other.isOpaque());
    if (sign == 0 && isOpaque()) sign = specific.compareTo(other.specific);
    boolean servers = host != null && other.host != null;
    if (sign == 0)
      sign = servers ? compare(userInfo, other.userInfo, false)
                     : compare(authority, other.authority, false);
    if (sign == 0 && servers) sign = compare(host, other.host, true);
    if (sign == 0 && servers) sign = port - other.port;
    if (sign == 0) sign = compare(path, other.path, false);
    if (sign == 0) sign = compare(query, other.query, false);
    return sign != 0 ? sign : compare(fragment, other.fragment, false);
  }
  public boolean equals(Object other) {
    return other instanceof URI && compareTo((URI) other) == 0;
  }
  private static int hash(int hash, String part) {
    return part == null ? hash : hash * 127 + part.hashCode();
  }
  private static int hashIgnoringCase(int hash, String part) {
    if (part != null) {
      for (char c : part.toLowerCase().toCharArray()) hash = 31 * hash + c;
    }
    return hash;
  }
  public int hashCode() {
    int hash = hash(hashIgnoringCase(0, scheme), fragment);
    if (isOpaque()) return hash(hash, specific);
    hash = hash(hash(hash, path), query);
    return host == null ? hash(hash, authority)
                        : hashIgnoringCase(hash(hash, userInfo), host) + 1949 * port;
  }
}

public class URLDecoder {
  private URLDecoder() {}
  public static String decode(String text) { return decode(text, Charset.defaultCharset()); }
  public static String decode(String text, String charset) throws UnsupportedEncodingException {
    return decode(text, Charset.named(charset));
  }
  public static String decode(String text, Charset charset) {
    if (Pattern.compile("%(?!\\p{XDigit}{2})").matcher(text).find())
      throw Vm.refuse("URLDecoder.decode(\"" + text + "\")");
    return URI.decoded(text.replace('+', ' '), charset);
  }
}

public class URLEncoder {
  private URLEncoder() {}
  public static String encode(String text) { return encode(text, Charset.defaultCharset()); }
  public static String encode(String text, String charset) throws UnsupportedEncodingException {
    return encode(text, Charset.named(charset));
  }
  public static String encode(String text, Charset charset) {
    return Pattern.compile("[^-\\w.* ]+")
        .matcher(text)
        .replaceAll(match -> {
          StringBuilder escapes = new StringBuilder();
          for (byte b : match.group().getBytes(charset)) escapes.append(String.format("%%%02X", b));
          return escapes.toString();
        })
        .replace(' ', '+');
  }
}
