import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;

@Description(name = "parse_title")
public class ParseTitle extends UDF {
  // Hive reads a struct's fields from its class.
  public static class Title {
    public String prefix;
    public String name;
  }

  public Title evaluate(String page) {
    if (page == null) return null;
    int colon = page.indexOf(':');
    Title title = new Title();
    title.prefix = colon < 0 ? null : page.substring(0, colon);
    title.name = page.substring(colon + 1);
    return title;
  }
}
