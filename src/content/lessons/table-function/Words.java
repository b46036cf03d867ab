import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;

@Description(name = "words")
public class Words extends GenericUDTF {
  private transient StringObjectInspector page;

  @Override
  public StructObjectInspector initialize(ObjectInspector[] args) throws UDFArgumentException {
    page = (StringObjectInspector) args[0];
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        Arrays.asList("place", "word"),
        Arrays.asList(
            PrimitiveObjectInspectorFactory.javaIntObjectInspector,
            PrimitiveObjectInspectorFactory.javaStringObjectInspector));
  }

  @Override
  public void process(Object[] args) throws HiveException {
    if (args[0] == null) return;
    int place = 0;
    for (String word : page.getPrimitiveJavaObject(args[0]).split("_")) {
      if (!word.isEmpty()) forward(new Object[] {++place, word});
    }
  }

  @Override
  public void close() {}
}
