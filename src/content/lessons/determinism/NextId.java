import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;

@Description(name = "next_id")
@UDFType(deterministic = false, stateful = true)
public class NextId extends UDF {
  private int count = 0;

  public String evaluate(String prefix) {
    if (prefix == null) return null;
    count++;
    return prefix + count;
  }
}
