lists:
  camera_mode: 人像 夜景 全景 专业 美颜 微距 广角 慢动作 延时摄影 连拍 黑白 文档
  camera_spot: 门口 大门 院子 车库 客厅 婴儿房 阳台 后院 楼道 仓库 店里 前台
rules:
  monitor: "[{camera_spot:location}[的]](摄像头|监控)"
intents:
  camera_photo:
    do: ["拍(张|一张|个|{number}张)(照|照片)", "照(张|个)相", "给(我|我们|{relative})(拍照|拍张合影|照一张)", "用{camera_mode:mode}模式拍一张", "(自拍一张|把这个拍下来)", "{duration}后拍照"]
    say: ["(拍照|茄子|来张自拍|咔嚓一张|合个影)", "再(拍|照)一张"]
    complain: ["这张(拍糊了|闭眼了)，重来"]
    negative: ["没拍好，再来一张"]
    forbid: ["(别拍我|先别拍|这里不许拍照)"]
    state: ["(拍上了吗|拍了几张|照片存哪了)"]
    report: ["我在{place}拍了好多照片", "{relative}特别爱自拍"]
  camera_screenshot:
    do: ["截(个|一下|张)(图|屏)", "把(这一页|屏幕|当前画面)截下来"]
    say: ["(截屏|截图|长截图)[保存]"]
    forbid: ["这个(别|不能)截图"]
    state: ["(截上了吗|截图在哪)"]
    report: ["我已经截过图了"]
  camera_record:
    opposite: camera_stop
    do: ["开始(录像|录音|录视频|录制)", "(录|拍)(一段|个|{duration}的)视频", "把(这段|会议|他说的话)录下来"]
    say: ["(开录|录起来|录一下|录像)[吧]"]
    forbid: ["(这段|现在)(先别|不要|不许)录"]
    state: ["(在录吗|录上了没|录了多久了)"]
    report: ["昨天的会我录音了"]
  camera_stop:
    opposite: camera_record
    do: ["(停止|结束|暂停)(录像|录音|录制)", "把(录像|录音|<monitor>)(停掉|关掉)"]
    say: ["(就录到这|录完了，停吧)"]
    negative: ["(别|不用|不要)[再]录了"]
    forbid: ["(录像|录音)(别停|不要断)"]
    state: ["(录像|录音)停了(吗|没)"]
  camera_view:
    do: ["(看看|调出|查看|打开)<monitor>[画面]", "回放{date}[{time}]的(监控|录像)", "把<monitor>(投到电视上|往左转|往右转|往上抬)"]
    say: ["让我看[一]下{camera_spot:location}[的情况]"]
    ask: ["{camera_spot:location}(有人吗|是谁|有什么动静)", "(谁在按门铃|{date}有人来过吗)"]
    forbid: ["<monitor>不用调了"]
    report: ["我刚看过<monitor>了"]
