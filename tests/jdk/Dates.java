import java.text.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.*;

public class Dates extends Probe {
  public static void main(String[] args) {
    repeat(args, () -> {
      formats();
      calendars();
      localDates();
    });
  }
  static void formats() {
    Date date = new Date(random.nextLong() % (below(9) == 0 ? 60000000000000L : 2000000000000L));
    show("all " + date.getTime(),
        ()
            -> date
            + new SimpleDateFormat(" G yy YYYY MMMM w W D F EEE u a h k K S Z XXX 'o''clock'")
                .format(date));
    String pattern = pick(
        "yyyy-MM-dd§yyyyMMdd§yyyy/M/d H:mm§yyyy-MM-dd HH:mm:ss§dd/MMM/yyyy:HH:mm:ss§yyyy年MM月§hh:mm a§yyyyMMddHHmmss");
    SimpleDateFormat format = new SimpleDateFormat(pattern);
    format.setLenient(below(3) > 0);
    if (below(4) == 0) format.setTimeZone(TimeZone.getTimeZone("GMT+8"));
    StringBuilder text = new StringBuilder(format.format(date));
    int at = below(text.length());
    if (below(3) > 0) text.replace(at, at + 1, pick("§9§0§ §x§-"));
    show(pattern + " " + format.isLenient() + " " + text, () -> {
      try {
        return format.parse(text.toString()).getTime();
      } catch (ParseException e) {
        return e + " " + e.getErrorOffset();
      }
    });
  }
  static void calendars() {
    Calendar calendar = Calendar.getInstance();
    calendar.setTimeInMillis(random.nextLong() % 2000000000000L);
    if (below(2) == 0) calendar.setFirstDayOfWeek(Calendar.MONDAY);
    int field = Integer.parseInt(pick("1§2§3§4§5§6§7§10§11§12")), amount = below(40) - 10;
    String what = calendar.getTime() + " " + field + " " + amount;
    show("add " + what, () -> {
      calendar.add(field, amount);
      return calendar.getTime() + " " + calendar.get(Calendar.WEEK_OF_YEAR) + " "
          + calendar.getActualMaximum(Calendar.DATE);
    });
    show("set " + what, () -> {
      calendar.set(field, field == 1 ? 2000 + amount : field == 7 ? 1 + (amount + 10) % 7 : amount);
      return calendar.getTime();
    });
  }
  static void localDates() {
    LocalDate date = LocalDate.ofEpochDay(below(20000)),
              other = date.plusMonths(below(60) - 30).minusDays(below(3));
    show("local " + date,
        ()
            -> other + " " + other.getDayOfWeek() + other.getDayOfYear() + " " + other.hashCode()
            + " " + ChronoUnit.MONTHS.between(date, other) + " "
            + ChronoUnit.WEEKS.between(date, other));
    String pattern = pick("yyyy-MM-dd§yyyyMMdd§yyyy/M/d H:mm§yyyy-MM-dd HH:mm:ss§dd/MMM/yy");
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern);
    StringBuilder text = new StringBuilder(date.atTime(below(20), below(60)).format(format));
    int at = below(text.length());
    text.replace(at, at + 1, pick("§9§3§x"));
    show("read " + pattern + " " + text,
        ()
            -> pattern.contains("H") ? LocalDateTime.parse(text, format).plusHours(30)
                                     : LocalDate.parse(text, format));
    show("iso " + text, () -> LocalDate.parse(text));
  }
}
