import java.io.*;
import java.net.URI;
import java.util.*;
import java.util.regex.*;

public class Texts extends Probe {
  static final String LETTERS = "a§b§B§1§20§ §\t§,§.§_§中§，§é§ß§\n§\r\n§-";
  public static void main(String[] args) {
    repeat(args, () -> {
      strings();
      regexes();
      bytes();
      uris();
    });
  }
  static void strings() {
    String s = text(LETTERS + "§😀", 8), t = text(LETTERS, 2);
    int a = below(10) - 1, b = below(12);
    String both = s + "|" + t + "|" + a + " " + b;
    show("search " + both,
        ()
            -> s.indexOf(t, a) + " " + s.lastIndexOf(t, b) + " " + s.indexOf('a')
            + s.startsWith(t, a) + s.compareTo(t) + " " + s.compareToIgnoreCase(t) + " "
            + s.hashCode());
    show("change " + both,
        ()
            -> s.toUpperCase() + s.toLowerCase().trim() + s.strip() + s.replace(t, "#")
            + new StringBuilder(s).reverse());
    show("substring " + both, () -> s.substring(a, b));
    show("charAt " + both, () -> s.codePointAt(a) + " " + s.charAt(b));
    show("builder " + both,
        () -> new StringBuilder(s).insert(a, t).delete(1, b).append(1.5f).deleteCharAt(b));
    show("tokens " + both,
        ()
            -> Collections.list(new StringTokenizer(s, t, b < 4)) + " "
            + new StringTokenizer(s).countTokens());
    show("scanner " + both, () -> {
      Scanner in = new Scanner(s);
      return in.next() + in.hasNextInt() + in.nextLine() + in.nextDouble();
    });
    int c = below(3) == 0 ? below(0x250) : below(0x10000);
    show("character " + c,
        ()
            -> Character.getType(c) + " " + Character.isLetter(c) + Character.isWhitespace(c)
            + Character.digit(c, 36) + " " + Character.toUpperCase(c) + " "
            + Character.toLowerCase(c));
  }
  static void regexes() {
    StringBuilder built = new StringBuilder(pick("§§§§^§(?i)§(?m)^§(?s)§\\b"));
    for (int i = below(3); i >= 0; i--)
      built
          .append(pick(
              "a§b§,§\\.§.§\\s§\\d§\\w§\\W§[a-z]§[^a ]§[\\u4e00-\\u9fa5]§(a|b)§(\\d+)§\\p{Punct}§\\p{L}§[\\w&&[^b]]§(?<n"
              + i + ">[,.])§\\Q.\\E"))
          .append(pick("§§§+§*§?§{2}§+?§*+§{1,2}"));
    String regex = built + pick("§§§§$§|1§(?=a)§(?<!b)§\\b§(§[§)§\\y§**"), s = text(LETTERS, 8),
           both = regex + " " + s;
    int limit = below(4) - 1;
    String simple = pick(",§\\s+§\\t§\\.§ §§\\s§|"), replacement = pick("#§<$0>§$1§\\$§$§");
    show("matches " + both, () -> s.matches(regex));
    show("split " + both, () -> s.split(regex, limit));
    show("simple " + simple + " " + s, () -> s.split(simple, limit));
    show("replace " + both + " " + replacement, () -> s.replaceAll(regex, replacement));
    show("find " + both, () -> {
      List<String> found = new ArrayList<>();
      for (Matcher m = Pattern.compile(regex).matcher(s); m.find();)
        found.add(m.start() + ":" + m.group(m.groupCount()));
      return found;
    });
  }
  static void bytes() {
    String s = text(LETTERS + "§😀§€§·§镕", 6),
           charset = pick("UTF-8§GBK§GBK§GB2312§GB18030§ISO-8859-1§US-ASCII§UTF-16§UTF-16LE");
    byte[] noise = new byte[below(7)];
    random.nextBytes(noise);
    show("encode " + charset + s, () -> s.getBytes(charset));
    show("misread " + charset + s,
        () -> new String(s.getBytes(), charset) + new String(s.getBytes(charset)));
    show("decode " + charset + Arrays.toString(noise),
        () -> new String(noise, charset).chars().toArray());
    show("lines " + charset + s,
        ()
            -> new BufferedReader(
                new InputStreamReader(
                    new ByteArrayInputStream(s.repeat(900).getBytes(charset)), charset))
                .lines()
                .mapToInt(String::hashCode)
                .sum());
    show("data " + s, () -> {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(bytes);
      out.writeUTF(s);
      out.writeDouble(number());
      out.write(noise);
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()));
      return Arrays.hashCode(bytes.toByteArray()) + in.readUTF() + in.readLong() + " "
          + in.readShort();
    });
  }
  static void uris() {
    String s =
        pick("§hdfs://§file:§file://§D:§/") + text("a§host§:9000§/§/§..§.§#§?§ §%20§中§\\§@§_", 6);
    show("uri " + s, () -> {
      URI u = new URI(s);
      return u.getScheme() + "|" + u.getAuthority() + "|" + u.getHost() + "|" + u.getPort() + "|"
          + u.getPath() + "|" + u.getQuery() + "|" + u.getFragment() + "|" + u.normalize() + "|"
          + u.hashCode();
    });
    show("parts " + s, () -> new URI("hdfs", null, "/" + s, null, null).normalize().getPath());
  }
}
